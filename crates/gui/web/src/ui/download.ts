import { send } from '../api/http';

export function downloadUrl(url: string, fileName: string): void {
  Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
}

export function downloadText(text: string, fileName: string): void {
  const url = URL.createObjectURL(new Blob([text]));
  downloadUrl(url, fileName);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Fetches first, so that a refusal is shown and not saved as the file. */
export async function download(path: string, fileName: string): Promise<void> {
  downloadText(await send('GET', path), fileName);
}
