import { preferences } from '../store/preferences';

type Tone = [startSeconds: number, hertz: number, seconds: number, volume: number];

const KNOCK: Tone[] = [
  [0, 210, 0.08, 0.45],
  [0, 640, 0.03, 0.2],
];

const SOUNDS = {
  move: KNOCK,
  capture: [
    [0, 900, 0.03, 0.25],
    [0, 330, 0.05, 0.4],
    [0.05, 170, 0.1, 0.5],
  ],
  check: [...KNOCK, [0.04, 880, 0.2, 0.12]],
  end: [
    [0.15, 523, 0.4, 0.15],
    [0.3, 659, 0.4, 0.15],
    [0.45, 784, 0.7, 0.15],
  ],
} satisfies Record<string, Tone[]>;

let context: AudioContext | undefined;

export function playSound(name: keyof typeof SOUNDS): void {
  // Browsers allow no sound before the first click or key.
  if (!preferences.peek().sound || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  for (const tone of SOUNDS[name]) playTone(context, tone);
}

export function playMoveSound(san: string): void {
  playSound(/[+#]/.test(san) ? 'check' : san.includes('x') ? 'capture' : 'move');
}

function playTone(audio: AudioContext, [delay, frequency, seconds, volume]: Tone): void {
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.002);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}
