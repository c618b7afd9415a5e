import * as Mui from '@mui/material';
import { DatePicker, DateTimePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { useState } from 'react';
import { mount } from './react.jsx';
import { COUNTRIES } from './shared.js';

const items = COUNTRIES.map((country) => (
  <Mui.MenuItem key={country} value={country}>
    {country}
  </Mui.MenuItem>
));

mount({
  Controlled({ set }) {
    const [form, setForm] = useState({ name: '', size: '' });
    const bind = (key) => ({ value: form[key], onChange: ({ target }) => setForm({ ...form, [key]: target.value }) });
    const submit = (event) => {
      event.preventDefault();
      set(form);
    };
    return (
      <form onSubmit={submit}>
        <Mui.TextField label="Name" {...bind('name')} />
        <select aria-label="Size" {...bind('size')}>
          <option value="">Choose</option>
          <option value="l">Large</option>
        </select>
        <Mui.Button type="submit" disabled={!form.name || !form.size}>
          Submit
        </Mui.Button>
      </form>
    );
  },
  Select: ({ value = '', set }) => (
    <Mui.TextField select fullWidth label="Country" value={value} onChange={(event) => set(event.target.value)}>
      {items}
    </Mui.TextField>
  ),
  Multiple: ({ value = ['Austria'], set }) => (
    <Mui.TextField
      select
      fullWidth
      label="Countries"
      slotProps={{ select: { multiple: true } }}
      value={value}
      onChange={(event) => set(event.target.value)}
    >
      {items}
    </Mui.TextField>
  ),
  Autocomplete: ({ set }) => (
    <Mui.Autocomplete
      options={COUNTRIES}
      onChange={(_, country) => set(country)}
      renderInput={(params) => <Mui.TextField {...params} label="Country" />}
    />
  ),
  Toggles: ({ value = {}, set }) => (
    <>
      <Mui.FormControlLabel
        label="Terms"
        control={<Mui.Checkbox />}
        onChange={(_, terms) => set({ ...value, terms })}
      />
      <Mui.FormControlLabel
        label="News"
        control={<Mui.Switch defaultChecked />}
        onChange={(_, news) => set({ ...value, news })}
      />
      <Mui.RadioGroup name="speed" onChange={(_, speed) => set({ ...value, speed })}>
        <Mui.FormControlLabel label="Standard" value="slow" control={<Mui.Radio />} />
        <Mui.FormControlLabel label="Express" value="fast" control={<Mui.Radio />} />
      </Mui.RadioGroup>
    </>
  ),
  Slider: ({ set }) => (
    <Mui.Slider aria-label="Volume" defaultValue={10} onChangeCommitted={(_, level) => set(level)} />
  ),
  Dates: ({ set }) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Arrival" onChange={(day) => set(day?.format('YYYY-MM-DD'))} />
    </LocalizationProvider>
  ),
  Moment: ({ set }) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DateTimePicker label="Start" onChange={(moment) => set(moment?.format('YYYY-MM-DD HH:mm'))} />
    </LocalizationProvider>
  ),
  Dialog: ({ value = 'open', set }) => (
    <>
      <Mui.Button onClick={() => set('clicked behind')}>Behind</Mui.Button>
      <Mui.Button onClick={() => set('shown')}>Show</Mui.Button>
      <Mui.Dialog open={value === 'shown'} onClose={(_, reason) => set(reason)}>
        <Mui.DialogTitle>Opening hours</Mui.DialogTitle>
      </Mui.Dialog>
    </>
  ),
});
