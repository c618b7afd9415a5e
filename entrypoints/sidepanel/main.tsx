import { mount } from '../../components/mount';

mount(<h1>Errand</h1>);
