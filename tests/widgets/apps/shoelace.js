import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/shoelace.js';
import { COUNTRIES, expose, html } from './shared.js';

const form = html(`<form>
  <sl-input name="name" label="Name"></sl-input>
  <sl-select name="country" label="Country">
    ${COUNTRIES.map((name, index) => `<sl-option value="c${index}">${name}</sl-option>`).join('')}
  </sl-select>
  <sl-checkbox name="terms">Terms</sl-checkbox>
  <sl-switch name="news">News</sl-switch>
  <sl-radio-group name="speed" label="Speed">
    <sl-radio value="slow">Standard</sl-radio><sl-radio value="fast">Express</sl-radio>
  </sl-radio-group>
  <sl-range name="level" label="Volume"></sl-range>
  <sl-button type="submit">Save</sl-button>
</form>`);

let sent = false;
form.addEventListener('submit', (event) => {
  event.preventDefault();
  sent = true;
});
expose(() => ({ ...Object.fromEntries(new FormData(form)), sent }));
