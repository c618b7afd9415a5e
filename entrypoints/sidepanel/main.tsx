import { followSettings } from '../../components/client/settings';
import { followOwnWindow } from '../../components/client/window';
import { mount } from '../../components/mount';
import { Panel } from '../../components/panel/panel';

followSettings();
followOwnWindow().then((own) => mount(<Panel own={own} />));
