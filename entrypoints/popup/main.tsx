import { followSettings } from '../../components/client/settings';
import { followOwnWindow } from '../../components/client/window';
import { mount } from '../../components/mount';
import { QuickTask } from '../../components/popup/quick-task';

followSettings();
followOwnWindow().then((own) => mount(<QuickTask own={own} />));
