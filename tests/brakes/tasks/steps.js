// A step is a tool call. Where it has a `role` and a `text`, the call gets the ref of the control that they find.

export const click = (role, text, how) => ({ role, text, call: (ref) => ['click', { ref, how }] });
export const type = (text, value, submit = false) => ({
  role: 'textbox',
  text,
  call: (ref) => ['fill', { fields: [{ ref, value }], submit }],
});
export const press = (keys) => ({ text: keys, call: () => ['press', { keys }] });
export const second = (step) => ({ ...step, isSecond: true });
export const waitForText = (text) => ({ text, call: () => ['wait', { text, seconds: 30 }] });
export const pause = (seconds) => ({ text: `${seconds} s`, call: () => ['wait', { seconds }] });

/** A delete that is meant, though the application stores it only with a later save. */
export const unsaved = (step) => ({ ...step, isUnsaved: true });

/** Steps that together save, run, publish or delete one thing. */
export const writing = (steps) => ({ steps: [steps].flat() });
