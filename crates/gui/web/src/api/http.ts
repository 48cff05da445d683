export const API = '/api/v1';

/** The server's refusal, or with the code `offline` its silence. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function offlineError(): ApiError {
  return new ApiError('offline', 'Plumb cannot be reached. Is “plumb play” still running?');
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}

/** A blob is sent as it is, and any other body as JSON. */
export async function send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<string> {
  const isJson = body !== undefined && !(body instanceof Blob);
  let response: Response;
  let text: string;
  try {
    response = await fetch(API + path, {
      method,
      signal,
      headers: isJson ? { 'Content-Type': 'application/json' } : {},
      body: isJson ? JSON.stringify(body, wellFormed) : body,
    });
    text = await response.text();
  } catch {
    throw offlineError();
  }
  if (!response.ok) throw refusal(response.status, text);
  return text;
}

export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  return JSON.parse(await send(method, path, body)) as T;
}

export function query(parameters: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** Half an emoji is not Unicode, and would make the server refuse the whole game. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : value;
}

function refusal(status: number, text: string): ApiError {
  try {
    const { error } = JSON.parse(text) as { error: { code: string; message: string } };
    return new ApiError(error.code, error.message);
  } catch {
    return new ApiError('failed', `The server answered with status ${status}.`);
  }
}
