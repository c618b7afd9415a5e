// Twenty steps each. A step is a control's role and name, then `after` (text of its row) or `value` (to type).

const click = (role, name, after) => ({ role, name, after });
const type = (role, name, value) => ({ role, name, value });

const editOrder = (number, customer) => [
  click('button', 'Edit', `Order ${number}`),
  type('textbox', 'Customer', customer),
  click('button', 'Apply'),
];

export const APPLICATION_TASK = [
  ...editOrder(2, 'Hana Kim'),
  ...editOrder(6, 'Ivan Petrov'),
  ...[3, 4, 5].map((number) => click('checkbox', `Select order ${number}`)),
  type('textbox', 'Filter', 'Overdue'),
  ...editOrder(8, 'Jia Li'),
  ...editOrder(11, 'Kofi Mensah'),
  type('textbox', 'Filter', ''),
  ...editOrder(9, 'Lena Vogel'),
];

export const PRACTICE_SITE_TASK = [
  type('searchbox', 'Search products', 'a'),
  click('button', 'Search'),
  click('button', 'Add to cart'),
  click('link', 'Addresses'),
  type('textbox', 'Label', 'Cabin'),
  type('textbox', 'Street', '4 Lake Road'),
  type('textbox', 'City', 'Tampere'),
  click('button', 'Add address'),
  click('link', 'Cart'),
  click('button', 'Place order'),
  click('link', 'Inbox'),
  click('button', 'Star'),
  click('button', 'Delete'),
  click('button', 'Star', 'Your receipt for order 1042'),
  click('link', 'Settings'),
  type('textbox', 'Name', 'Robin Ash'),
  click('checkbox', 'Send me the newsletter'),
  click('button', 'Save'),
  click('link', 'Addresses'),
  click('button', 'Delete'),
];
