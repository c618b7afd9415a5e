import type { SettingsView } from '../../utils/protocol/commands';
import { MAX_ENTRY_LENGTH, MAX_INSTRUCTIONS_LENGTH, type Memory } from '../../utils/protocol/settings';
import { saveSettings } from '../client/settings';
import { TextField } from '../controls/fields';
import { t } from '../i18n';
import { AddForm, Entry } from './lists';
import { SavedArea, SavedField } from './saved-field';

export function MemorySettings({ view }: { view: SettingsView }) {
  const { instructions, memories } = view.settings;
  const saveMemories = (changed: Memory[]) => saveSettings({ memories: changed });

  function add(field: (name: string) => string): Promise<void> {
    const memory = { id: crypto.randomUUID(), text: field('text'), site: field('site').trim() || undefined };
    return saveMemories([...memories, memory]);
  }

  return (
    <>
      <SavedArea
        label={t('instructions')}
        hint={t('instructionsHint')}
        rows={4}
        maxLength={MAX_INSTRUCTIONS_LENGTH}
        saved={instructions}
        onSave={(text) => saveSettings({ instructions: text })}
      />
      <fieldset class="memories">
        <legend>{t('memories')}</legend>
        <p class="hint">{t('memoriesHint')}</p>
        <ul class="entries">
          {memories.map((memory, index) => (
            <Entry
              key={memory.id}
              name={memory.text}
              question={t('memoryDeleteAsk')}
              onRemove={() => saveMemories(memories.toSpliced(index, 1))}
            >
              <SavedField
                label={memory.site ?? t('everySite')}
                required
                maxLength={MAX_ENTRY_LENGTH}
                saved={memory.text}
                onSave={(text) => saveMemories(memories.with(index, { ...memory, text }))}
              />
            </Entry>
          ))}
        </ul>
        <AddForm siteField="site" onAdd={add}>
          <TextField name="text" label={t('memoryNew')} required maxLength={MAX_ENTRY_LENGTH} />
          <TextField name="site" label={t('factFor')} placeholder={t('everySite')} />
        </AddForm>
      </fieldset>
    </>
  );
}
