import { Checkbox, ContextMenu, DropdownMenu, RadioGroup, Select, Slider, Tabs, Tooltip } from 'radix-ui';
import { mount } from './react.jsx';
import { COUNTRIES } from './shared.js';

const panel = { background: 'white', border: '1px solid', padding: 8 };
const box = { display: 'block', width: 20, height: 20, background: 'gray' };

mount({
  Select: ({ set }) => (
    <Select.Root onValueChange={set}>
      <Select.Trigger aria-label="Country">
        <Select.Value placeholder="Choose" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={panel}>
          <Select.Viewport>
            {COUNTRIES.map((country) => (
              <Select.Item key={country} value={country}>
                <Select.ItemText>{country}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  ),
  Menu: ({ set }) => (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Options</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content style={panel}>
          <DropdownMenu.Item onSelect={() => set('deleted')}>Delete</DropdownMenu.Item>
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Sort</DropdownMenu.SubTrigger>
            <DropdownMenu.SubContent style={panel}>
              <DropdownMenu.Item onSelect={() => set('by date')}>By date</DropdownMenu.Item>
            </DropdownMenu.SubContent>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  ),
  Context: ({ set }) => (
    <ContextMenu.Root>
      <ContextMenu.Trigger asChild>
        <button type="button">report.pdf</button>
      </ContextMenu.Trigger>
      <ContextMenu.Content style={panel}>
        <ContextMenu.Item onSelect={() => set('pinned')}>Pin</ContextMenu.Item>
      </ContextMenu.Content>
    </ContextMenu.Root>
  ),
  Slider: ({ set }) => (
    <Slider.Root max={1000} defaultValue={[100]} onValueCommit={set} style={{ display: 'flex', position: 'relative' }}>
      <Slider.Track style={{ ...box, flexGrow: 1 }} />
      <Slider.Thumb aria-label="Budget" style={box} />
    </Slider.Root>
  ),
  Toggles: ({ value = {}, set }) => (
    <>
      <Checkbox.Root aria-label="Terms" style={box} onCheckedChange={(terms) => set({ ...value, terms })} />
      <RadioGroup.Root onValueChange={(speed) => set({ ...value, speed })}>
        <RadioGroup.Item value="slow">Standard</RadioGroup.Item>
        <RadioGroup.Item value="fast">Express</RadioGroup.Item>
      </RadioGroup.Root>
    </>
  ),
  Tabs: ({ set }) => (
    <Tabs.Root defaultValue="Profile" onValueChange={set}>
      <Tabs.List>
        {['Profile', 'Billing', 'Team'].map((tab) => (
          <Tabs.Trigger key={tab} value={tab}>
            {tab}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
    </Tabs.Root>
  ),
  Tooltip: ({ set }) => (
    <Tooltip.Provider delayDuration={300}>
      <Tooltip.Root onOpenChange={set}>
        <Tooltip.Trigger>Fee</Tooltip.Trigger>
        <Tooltip.Content style={panel}>Charged monthly</Tooltip.Content>
      </Tooltip.Root>
    </Tooltip.Provider>
  ),
});
