import { messageOf, notify } from '../ui/notices';
import { API, ApiError, offlineError } from './http';
import type { Answers, JobEvent, Request } from './messages';

export interface Job<T> {
  answer: Promise<T>;
  /** Asks for the answer now. */
  stop: () => void;
  /** Ends the job. Nothing more is heard of it, and `answer` never settles. */
  cancel: () => void;
}

interface Listener {
  onEvent?: (event: JobEvent) => void;
  onNotice: (text: string) => void;
  resolve: (answer: never) => void;
  reject: (error: ApiError) => void;
}

const LAST_ANSWERS = ['move', 'done', 'saved', 'proved', 'solved', 'pong'];

/** One engine of the server. It connects when it is first needed, and again after a loss. */
export class EngineSocket {
  private socket?: WebSocket;
  private unsent: string[] = [];
  private readonly listeners = new Map<number, Listener>();
  private lastId = 0;

  constructor(private readonly events: { onOpen?: () => void; onClose?: () => void } = {}) {}

  /** A job that has no place of its own for notices gets them shown like any other. */
  start<R extends Request>(
    request: R,
    onEvent?: (event: JobEvent) => void,
    onNotice = notify,
  ): Job<Answers[R['type']]> {
    const id = ++this.lastId;
    const answer = new Promise<Answers[R['type']]>((resolve, reject) => {
      this.listeners.set(id, { onEvent, onNotice, resolve, reject });
    });
    const stop = (): void => {
      if (this.listeners.has(id)) this.send({ type: 'stop', id });
    };
    const cancel = (): void => {
      stop();
      this.listeners.delete(id);
    };
    this.send({ ...request, id });
    return { answer, stop, cancel };
  }

  connect(): WebSocket {
    if (this.socket) return this.socket;
    const socket = new WebSocket(`ws://${location.host}${API}/engine`);
    const close = (): void => socket.close();
    // A page that the browser keeps for its Back button must not keep its search.
    addEventListener('pagehide', close);
    socket.onopen = () => {
      for (const text of this.unsent.splice(0)) socket.send(text);
      this.events.onOpen?.();
    };
    socket.onmessage = (event: MessageEvent<string>) => this.receive(event.data);
    socket.onclose = () => {
      removeEventListener('pagehide', close);
      this.onLost();
    };
    this.socket = socket;
    return socket;
  }

  /** Ends any job unheard, and frees the engine's memory. */
  close(): void {
    this.listeners.clear();
    this.socket?.close();
  }

  private send(message: object): void {
    const socket = this.connect();
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    else this.unsent.push(JSON.stringify(message));
  }

  private receive(text: string): void {
    const message = JSON.parse(text) as { id: number; type: string; code: string; message: string };
    const listener = this.listeners.get(message.id);
    if (message.type === 'error') listener?.reject(new ApiError(message.code, message.message));
    else if (LAST_ANSWERS.includes(message.type)) listener?.resolve(message as never);
    else if (message.type === 'notice') return listener?.onNotice(messageOf(message.message));
    else return listener?.onEvent?.(message as never);
    this.listeners.delete(message.id);
  }

  private onLost(): void {
    this.socket = undefined;
    this.unsent = [];
    for (const listener of this.listeners.values()) listener.reject(offlineError());
    this.listeners.clear();
    this.events.onClose?.();
  }
}
