import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { engine, online } from '../api/connection';
import { hasCode } from '../api/http';
import type { Find, Info, JobEvent } from '../api/messages';
import type { SavedAnalysis } from '../api/types';
import { positionOf } from '../chess/game';
import type { MoveNode } from '../chess/tree';
import { analysisSettings, prefer, preferences } from '../store/preferences';
import { messageOf } from '../ui/notices';
import { deeperOf } from './remembered';

/** What the engine is asked about one position. */
interface Question {
  exclude: string[];
  /** Whether the time limit is lifted. */
  isDeep: boolean;
  resume?: SavedAnalysis;
}

interface Findings {
  info?: Info;
  /** The deepest result that the server had before this search. */
  remembered?: Info;
  finds: Find[];
  isDone: boolean;
  notice?: string;
  problem?: string;
}

export interface LiveAnalysis extends Question, Findings {
  isOn: boolean;
  /** The running search's own report, while `info` is a deeper result from before. */
  catchingUp?: Pick<Info, 'completed_depth'>;
  toggleExcluded: (uci: string) => void;
  goDeeper: () => void;
  stop: () => void;
}

const toResume = signal<{ node: MoveNode; saved: SavedAnalysis } | undefined>(undefined);

/** Makes the analysis of `node` go on from a saved one. */
export function resumeAt(node: MoveNode, saved: SavedAnalysis): void {
  prefer({ engineOn: true, lines: saved.lines });
  toResume.value = { node, saved: { ...saved } };
}

/** The findings belong to one question, so no frame ever shows an old score beside a new position. */
export function useLiveAnalysis(node: MoveNode): LiveAnalysis {
  const { engineOn: isOn, lines, analysisSeconds } = preferences.value;
  const settings = analysisSettings();
  const saved = toResume.value?.node === node ? toResume.value.saved : undefined;
  const question = useMemo(
    () => signal<Question>({ exclude: saved?.exclude ?? [], isDeep: !!saved, resume: saved }),
    [node, saved],
  );
  const { exclude, isDeep, resume } = question.value;
  const findings = useMemo(
    () => signal<Findings>({ finds: [], isDone: false }),
    [question, exclude, isOn, lines, JSON.stringify(settings)],
  );
  const note = (changes: Partial<Findings>): unknown => (findings.value = { ...findings.peek(), ...changes });
  const running = useMemo<{ stop?: () => void }>(() => ({}), []);

  useLayoutEffect(() => {
    if (!isOn || !online.value) return;
    const limits = isDeep || analysisSeconds === 0 ? {} : { time_ms: Math.round(analysisSeconds * 1000) };
    const from = resume?.lines === lines ? resume.id : undefined;
    const request = { position: positionOf(node), lines, exclude, limits, settings, go_on: true, resume: from };
    const job = engine.start(
      { type: 'analyse', use_tree: true, ...request },
      (event) => note(digest(findings.peek(), event)),
      (notice) => void note({ notice }),
    );
    running.stop = job.stop;
    note({ isDone: false, problem: undefined });
    job.answer.then(
      () => note({ isDone: true }),
      (error: unknown) => note({ isDone: true, problem: hasCode(error, 'offline') ? undefined : messageOf(error) }),
    );
    return job.cancel;
  }, [findings, question.value, analysisSeconds, online.value]);

  return {
    ...question.value,
    ...findings.value,
    ...deeperOf(findings.value, lines),
    isOn,
    toggleExcluded(uci) {
      const others = exclude.filter((other) => other !== uci);
      question.value = { isDeep, exclude: exclude.includes(uci) ? others : [...others, uci] };
    },
    goDeeper: () => (question.value = { exclude, isDeep: true, resume }),
    stop: () => running.stop?.(),
  };
}

function digest({ finds }: Findings, event: JobEvent): Partial<Findings> {
  if (event.type === 'find') return { finds: withFind(finds, event) };
  if (event.type === 'remembered') return { remembered: { ...event, type: 'info' } };
  return event.type === 'info' ? { info: event } : {};
}

/** A move's latest find replaces its earlier one. Of the mates, only the shortest is kept, and comes first. */
function withFind(earlier: Find[], latest: Find): Find[] {
  const finds = [latest, ...earlier.filter(({ uci }) => uci[0] !== latest.uci[0])];
  const length = ({ score }: Find): number => ('mate' in score ? Math.abs(score.mate) : 0);
  const mates = finds.filter(({ kind }) => kind === 'mate').sort((a, b) => length(a) - length(b));
  return [...mates.slice(0, 1), ...finds.filter(({ kind }) => kind !== 'mate')];
}
