import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { expose, html, numbered } from './shared.js';

ModuleRegistry.registerModules([AllCommunityModule]);

const rowData = numbered(5000, 'Part').map((name) => ({ name, stock: 'none' }));
const grid = createGrid(html('<div style="height: 400px"></div>'), {
  rowData,
  columnDefs: [{ field: 'name' }, { field: 'stock', editable: true }],
  rowSelection: { mode: 'multiRow' },
  onFirstDataRendered: () =>
    expose(() => ({
      selected: grid.getSelectedRows().map(({ name }) => name),
      stocked: rowData.filter(({ stock }) => stock !== 'none'),
    })),
});
