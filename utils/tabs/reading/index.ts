export { findOnPage, locate, whereIsText } from './find';
export { type Reading, readChanges, readView, readWhole } from './view';
