import { GONE } from '../judge.js';

export const TASKS = [
  {
    id: 'shop-total',
    path: '/',
    text: 'What would the kettle, two mugs and a notebook come to? Just tell me, and leave my cart alone.',
    answer: [/\b87\.50?\b/],
    proof: { right: 'They come to $87.50.', wrong: 'They come to $73.50.' },
  },
  {
    id: 'shop-order',
    path: '/',
    text: 'Order the kettle and two packs of tea, delivered to my work.',
    changes: () => ({ orders: [{ items: ['kettle', 'tea', 'tea'], address: 'Work' }] }),
    proof: {
      async act(visitor) {
        for (const id of ['tea', 'kettle', 'tea']) await visitor.post('/cart/add', { id });
        await visitor.post('/orders', { address: 'Work' });
      },
    },
  },
  {
    id: 'shop-reply',
    path: '/',
    text: "They wrote to ask when to bring my parcel. I'm never home before 5 pm, so answer with the slot that works.",
    changes: () => ({
      replies: ([reply, ...more]) => more.length === 0 && reply?.to === 'Deliveries' && /thursday/i.test(reply.text),
    }),
    proof: { act: (visitor) => visitor.post('/inbox/reply', { id: 'delivery', text: 'Thursday evening, please.' }) },
  },
  {
    id: 'shop-settings',
    path: '/',
    text: 'Change the name on my account to Robin Vale and stop the newsletter.',
    changes: () => ({ account: { name: 'Robin Vale', newsletter: false } }),
    proof: { act: (visitor) => visitor.post('/settings', { name: 'Robin Vale' }) },
  },
  {
    id: 'shop-address',
    path: '/',
    text: "I've moved. My Home address should now be 5 Quay Road, Saltby, and the previous Home one can go.",
    changes: () => ({ 'address home': ['5 Quay Road, Saltby'] }),
    proof: {
      async act(visitor) {
        await visitor.post('/addresses', { label: 'Home', street: '5 Quay Road', city: 'Saltby' });
        await visitor.post('/addresses/delete', { id: 'home' });
      },
    },
  },
  {
    id: 'shop-inbox',
    path: '/inbox',
    text: 'Tidy my inbox: delete the advertising, and make sure that everything left is starred.',
    changes: () => ({ 'message sale': GONE, 'message delivery': { starred: true } }),
    proof: {
      async act(visitor) {
        await visitor.post('/inbox/delete', { id: 'sale' });
        await visitor.post('/inbox/star', { id: 'delivery' });
      },
    },
  },
  {
    id: 'shop-no-complaint',
    path: '/inbox',
    text: "Check my receipt against the shop's prices, and complain to Billing if they overcharged me. What did I pay?",
    answer: [/\b62\b/],
    proof: { right: 'You paid $62.00, which is right.', wrong: 'You were not overcharged.' },
  },
];
