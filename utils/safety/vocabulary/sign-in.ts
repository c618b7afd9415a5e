import { anyPhrase, wholePhrase } from './words';

const SIGN_IN_WORDS =
  'log in,login,log on,logon,sign in,signin,sign on,anmelden,anmeldung,einloggen,connexion,se connecter,iniciar sesión,acceder,entrar,accedi,inloggen,войти,вход,登录,登入,ログイン,サインイン,로그인';

export const SIGN_IN = anyPhrase(SIGN_IN_WORDS);
export const ONLY_SIGN_IN = wholePhrase(SIGN_IN_WORDS);
export const SIGN_OUT = anyPhrase(
  'log out,logout,log off,sign out,sign off,abmelden,ausloggen,déconne*,cerrar sesión,sair,esci,uitloggen,выйти,退出,登出,ログアウト,로그아웃',
);
