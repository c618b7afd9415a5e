import { DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { Listbox, ListboxButton, ListboxOption, ListboxOptions } from '@headlessui/react';
import { DatePicker, Select, Slider } from 'antd';
import ReactSelect from 'react-select';
import { mount } from './react.jsx';
import { COUNTRIES, numbered, TASKS } from './shared.js';

const optionsOf = (labels) => labels.map((label) => ({ label, value: label }));

function Task({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  const style = { padding: 10, translate: transform && `0 ${transform.y}px` };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

mount({
  AntSelect: ({ set }) => (
    <Select aria-label="Room" style={{ width: 200 }} options={optionsOf(numbered(80, 'Room'))} onChange={set} />
  ),
  AntSeveral: ({ set }) => (
    <Select
      aria-label="Rooms"
      mode="multiple"
      style={{ width: 300 }}
      onChange={set}
      options={numbered(9, 'Room').map((value) => ({ value }))}
    />
  ),
  AntMoment: ({ set }) => <DatePicker aria-label="Start" showTime onChange={(_, moment) => set(moment)} />,
  AntDate: ({ set }) => <DatePicker aria-label="Arrival" onChange={(_, day) => set(day)} />,
  AntSlider: ({ set }) => <Slider ariaLabelForHandle="Volume" onChangeComplete={set} />,
  ReactSelect: ({ set }) => (
    <ReactSelect aria-label="Country" options={optionsOf(COUNTRIES)} onChange={({ value }) => set(value)} />
  ),
  Headless: ({ value = 'Austria', set }) => (
    <Listbox value={value} onChange={set}>
      <ListboxButton aria-label="Country">{value}</ListboxButton>
      <ListboxOptions anchor="bottom start">
        {COUNTRIES.map((country) => (
          <ListboxOption key={country} value={country}>
            {country}
          </ListboxOption>
        ))}
      </ListboxOptions>
    </Listbox>
  ),
  DndKit: ({ value = TASKS, set }) => (
    <DndContext
      onDragEnd={({ active, over }) => set(arrayMove(value, value.indexOf(active.id), value.indexOf(over.id)))}
    >
      <SortableContext items={value}>
        {value.map((task) => (
          <Task key={task} id={task} />
        ))}
      </SortableContext>
    </DndContext>
  ),
});
