// What a button that saves its fields is called.

export const SAVES = /^(?:save|save changes|submit|create|speichern|enregistrer|guardar|salvar?|сохранить|保存|저장)$/i;

/** Also by a name that another button near it may have. */
export const savesByName = (name: string): boolean =>
  SAVES.test(name) || /^(update|save (and|&) \w+|opslaan)$/i.test(name);
