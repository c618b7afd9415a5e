export { findOnPage, locate, pageHasText } from './find';
export { type Reading, readChanges, readView, readWhole } from './view';
