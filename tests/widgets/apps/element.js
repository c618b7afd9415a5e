import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, reactive } from 'vue';
import { COUNTRIES, expose, numbered, root, widget } from './shared.js';

const options = '<el-option v-for="name in countries" :key="name" :value="name" />';
const TEMPLATES = {
  select: `<el-select v-model="form.country" aria-label="Country">${options}</el-select><el-input aria-label="Note" />`,
  filterable: `<el-select v-model="form.country" aria-label="Country" filterable>${options}</el-select>`,
  multiple: `<el-select v-model="form.countries" aria-label="Countries" multiple>${options}</el-select>`,
  virtual: '<el-select-v2 v-model="form.room" aria-label="Room" :options="rooms" />',
  fields: `<el-input v-model="form.name" aria-label="Name" /><el-input-number v-model="form.count" aria-label="Count" />
    <el-checkbox v-model="form.terms">Terms</el-checkbox>
    <el-radio-group v-model="form.speed"><el-radio value="slow">Standard</el-radio><el-radio value="fast">Express</el-radio></el-radio-group>`,
  switch: '<el-switch v-model="form.news" aria-label="News" />',
  date: '<el-date-picker v-model="form.day" aria-label="Arrival" value-format="YYYY-MM-DD" />',
  slider: '<el-slider v-model="form.level" aria-label="Volume" />',
  upload: `<el-upload :auto-upload="false" :on-change="async ({ raw }) => (form[raw.name] = await raw.text())">
    <el-button>Choose a file</el-button></el-upload>`,
};

const form = reactive({});
const rooms = numbered(300, 'Room').map((label) => ({ label, value: label }));
createApp({ template: TEMPLATES[widget], setup: () => ({ form, rooms, countries: COUNTRIES }) })
  .use(ElementPlus)
  .mount(root);
expose(() => form);
