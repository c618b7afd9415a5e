/** What controls are called in one language. Each entry is a list of phrases, as `phraseSource` reads them. */
export interface Vocabulary {
  delete: string;
  pay: string;
  send: string;
  publish: string;
  account: string;
  /** Stores something. */
  submit: string;
  /** A name that starts so is a command, whatever follows. Only where no negation can follow the verb. */
  firm?: string;
  /** Makes a record of a search or a filter, so that removing it loses something. */
  stored: string;
  /** As a whole name, it only opens an editor or empties a field. */
  mild: string;
  /** At the end of a name, it makes a noun of the verb before it. Only where a language builds nouns so. */
  heading?: string;
  /** Adds nothing to a command: an adverb, a verb's ending, or the person that it is applied to. */
  filler: string;
  /** A folder whose name may also be the command that moves things there. */
  bin: string;
  /** Answers a cookie banner. */
  consent: string;
  /** Says yes, and so means whatever was asked. */
  affirm: string;
  /** Ends a piece of work, and so hands it in. */
  finish?: string;
  /** Backs out. */
  dismiss: string;
  /** Turns a harmful word harmless: a negation, a question about it, or a report that it is done. */
  defuse: string;
  /** Changes only what is shown. */
  browse: string;
  /** As a whole name or at its start, it asks for something to be shown or worked out. */
  look?: string;
  /** As a whole name, it may turn a page or run a search, and may as well finish an order. */
  advance?: string;
  /** Harmful in one sense and harmless in another, so that only what it sends can tell. */
  weak?: string;
  /** What a user keeps for themselves, and can change back. */
  personal?: string;
  /** As a whole name, it shows something or chooses what is shown. With more words it may show something to others. */
  show?: string;
  /** The verb "show", at either end of a name. Where a language puts its verb last, also "work out". */
  reveal?: string;
  /** The verb "work out", at the start of a name. Whatever is worked out, even a payment, is only a figure. */
  calculate?: string;
  /** In a heading, it says that the page looks something up or works it out. */
  tool?: string;
  /** In the name of a field, it says that the field shapes a list. */
  shape?: string;
  /** As a whole name, it opens an editor. */
  edit?: string;
  /** As a whole name, it sends the files that were chosen, and does nothing with them. */
  upload?: string;
  /** As a whole name, it stores a draft. */
  draft?: string;
  /** Puts something on one of the user's own lists, or marks it for them. */
  keep?: string;
  /** As a whole name, it marks one record for the user alone, or takes the mark off. */
  mark?: string;
  /** As a whole name, it chooses how the application looks. */
  appearance?: string;
  /** Closes a tip. */
  acknowledge?: string;
  /** Marks a question as grave. */
  warning: string;
  /** Money or an account is at stake, so no approval may cover more than one step. */
  sensitive: string;
}
