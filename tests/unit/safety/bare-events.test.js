import { expect, test } from 'vitest';
import { rateFrame } from '../../../utils/safety/messages/rate-frame';
import { rate } from '../../../utils/safety/rate';
import { move, request } from './facts.js';

const EDITOR = 'New person Name Hours Cancel Save';
const field = (role, dialog) =>
  move('Name', { role, dialog, awaitsSave: dialog === EDITOR, gesture: 'edit', value: 'Ann' });

test.each([
  ['a field of an editor', false, field('textbox', EDITOR)],
  ['a field of a dialog with no Save', true, field('textbox', 'Settings Name Close')],
  ['a field of the page', true, field('textbox')],
  ['a field that saves itself', true, field('combobox', 'Members Changes save automatically Ann Role Close')],
  ['No to a part of a delete', true, move('No', { dialog: 'Also delete its files? Yes No Cancel' })],
  ['Skip', true, move('Skip', { dialog: 'Add a note before the invoice is sent. Note Skip Submit', awaitsSave: true })],
  ['a command beside Save', true, move('Return', { dialog: 'Loan 42 Due date Return Save Cancel', awaitsSave: true })],
  ['a switch', true, field('switch', EDITOR)],
  ['Cancel in an editor', false, move('Cancel', { dialog: EDITOR, awaitsSave: true })],
  ['Escape in an editor', false, move('Name', { dialog: EDITOR, awaitsSave: true, gesture: 'key', value: 'Escape' })],
  ['Enter in an editor', true, move('Name', { dialog: EDITOR, awaitsSave: true, gesture: 'key', value: 'Enter' })],
  ['No to a delete', false, move('No', { dialog: 'Delete 1 person? Yes No' })],
  ['No to an invitation', true, move('No', { dialog: 'Will you come? Yes No' })],
  ['Cancel as the yes', true, move('Cancel', { dialog: 'Cancel this order? Back Cancel' })],
  ['Cancel in a row', true, move('Cancel', { surroundings: 'Order 7' })],
  ['Edit', false, move('edit')],
  ['the box that picks a row', false, move('Select row', { role: 'checkbox' })],
  ['another box', true, move('Active', { role: 'checkbox' })],
  ['a section', false, move('Expand Advanced', { discloses: true })],
  ['a named command', true, move('Cancel', { dialog: EDITOR, awaitsSave: true }), 'order.abort'],
])('an event on a socket, after %s, asks: %s', (_, asks, cause, command = 'event') => {
  const intent = request('WEBSOCKET', 'wss://shop.example.com/ws', { command, listener_id: '3', 'args.0': 'true' });
  intent.request.rating = 'unclear';
  expect(rate(intent, [], [cause]).risk === 'destructive').toBe(asks);
});

test("Streamlit's message is such an event, and shows its values without their ids", () => {
  const bytes = new TextEncoder().encode('Z\x03\n*$$ID-9731ab-None2\x05Nails');
  const message = rateFrame(bytes, { url: 'wss://shop.example.com/_stcore/stream', protocol: '' });
  expect(message).toEqual({ rating: 'unclear', command: 'event', fields: [{ name: 'values', value: 'Nails' }] });
});
