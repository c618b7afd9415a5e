/** What controls are called in one language. Each entry is a list of phrases, as `phraseSource` reads them. */
export interface Vocabulary {
  delete: string;
  pay: string;
  send: string;
  publish: string;
  account: string;
  /** Stores something. */
  submit: string;
  /** Says yes, and so means whatever was asked. */
  affirm: string;
  /** Backs out. */
  dismiss: string;
  /** Turns a harmful word harmless: a negation, a question about it, or a report that it is done. */
  defuse: string;
  /** Changes only what is shown. */
  browse: string;
  /** Marks a question as grave. */
  warning: string;
  /** Money or an account is at stake, so no approval may cover more than one step. */
  sensitive: string;
}
