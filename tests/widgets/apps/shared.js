export const root = document.getElementById('app');
export const widget = location.search.slice(1);

export const COUNTRIES = ['Austria', 'Côte d’Ivoire', 'Germany', 'Norway', 'United Kingdom', 'United States'];
export const TASKS = ['Wash', 'Cook', 'Read', 'Sleep'];
export const numbered = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);
export const isoDay = (date) => date.toLocaleDateString('sv');

/** Tests judge by `appState()`, which reads the application's own model and never its DOM. */
export function expose(read) {
  window.appState = read;
}

export function html(markup) {
  root.innerHTML = markup;
  return root.lastElementChild;
}
