import { computed, effect, signal } from '@preact/signals';
import { prefer, preferences } from '../store/preferences';

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener('change', () => (systemIsDark.value = darkQuery.matches));

export const isDark = computed(() => {
  const { theme } = preferences.value;
  return theme === 'system' ? systemIsDark.value : theme === 'dark';
});

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme(): void {
  const wantsDark = !isDark.value;
  prefer({ theme: wantsDark === systemIsDark.value ? 'system' : wantsDark ? 'dark' : 'light' });
}

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light';
});
