const frame = document.createElement('iframe');
frame.src = chrome.runtime.getURL('menu.html');
frame.addEventListener('load', () => frame.setAttribute('data-loaded', ''));
document.body.append(frame);
