import { followSettings } from '../../components/client/settings';
import { followTeaching } from '../../components/client/teaching';
import { followOwnWindow } from '../../components/client/window';
import { mount } from '../../components/mount';
import { Panel } from '../../components/panel/panel';

followSettings();
void followTeaching();
followOwnWindow().then((own) => mount(<Panel own={own} />));
