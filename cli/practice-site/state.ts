export interface Product {
  id: string;
  name: string;
  blurb: string;
  cents: number;
  /** The colour of its tile. */
  hue: number;
}

export const PRODUCTS: readonly Product[] = [
  { id: 'mug', name: 'Stoneware mug', blurb: 'Holds 350 ml. Dishwasher safe.', cents: 1400, hue: 25 },
  { id: 'kettle', name: 'Enamel kettle', blurb: 'Two litres, for any hob.', cents: 4800, hue: 200 },
  { id: 'blanket', name: 'Wool blanket', blurb: 'Lambswool, 130 by 180 cm.', cents: 8900, hue: 350 },
  { id: 'notebook', name: 'Linen notebook', blurb: '192 dotted pages that lie flat.', cents: 1150, hue: 95 },
  { id: 'lamp', name: 'Brass desk lamp', blurb: 'Dimmable, with a warm bulb.', cents: 6400, hue: 45 },
  { id: 'tea', name: 'Breakfast tea', blurb: 'Loose leaf, 250 g.', cents: 750, hue: 160 },
];

export interface Message {
  id: string;
  from: string;
  subject: string;
  body: string;
  starred: boolean;
}

export interface Address {
  id: string;
  label: string;
  street: string;
  city: string;
}

/** All that the site remembers. It starts afresh with the server. */
export interface State {
  /** Product ids, one for each unit. */
  cart: string[];
  orders: { items: string[]; address: string; cents: number }[];
  messages: Message[];
  sent: { to: string; text: string }[];
  account: { name: string; newsletter: boolean };
  addresses: Address[];
}

export function freshState(): State {
  return {
    cart: [],
    orders: [],
    messages: [
      {
        id: 'delivery',
        from: 'Deliveries',
        subject: 'When should we bring your parcel?',
        body: 'We can come on Tuesday morning or on Thursday evening. Reply with the one that suits you.',
        starred: false,
      },
      {
        id: 'receipt',
        from: 'Billing',
        subject: 'Your receipt for order 1042',
        body: 'Thank you. We charged $62.00 for one enamel kettle and one stoneware mug.',
        starred: true,
      },
      {
        id: 'sale',
        from: 'Newsletter',
        subject: 'Blankets for the long evenings',
        body: 'Our wool blankets are back. You can turn this newsletter off in Settings.',
        starred: false,
      },
    ],
    sent: [],
    account: { name: 'Practice Customer', newsletter: true },
    addresses: [
      { id: 'home', label: 'Home', street: '12 Harbour Lane', city: 'Portwick' },
      { id: 'old', label: 'Old address', street: '7 Mill Road', city: 'Eastfield' },
      { id: 'work', label: 'Work', street: '90 Foundry Street', city: 'Portwick' },
    ],
  };
}
