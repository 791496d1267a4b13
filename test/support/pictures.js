import {readFileSync} from 'node:fs';

/** The colours in a PNG file, as `r,g,b`, decoded by the page. */
export async function coloursIn(path, inPage) {
  const address = `data:image/png;base64,${readFileSync(path, 'base64')}`;
  return inPage(`fetch('${address}').then((file) => file.blob()).then(createImageBitmap).then((picture) => {
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const {data} = pen.getImageData(0, 0, picture.width, picture.height);
    const colours = new Set();
    for (let at = 0; at < data.length; at += 4) colours.add(data[at] + ',' + data[at + 1] + ',' + data[at + 2]);
    return [...colours].slice(0, 1000);
  })`);
}

/** How many of a picture's pixels are clearly red, and how many clearly blue. It allows for a JPEG's blur. */
export async function inkIn(path, inPage) {
  return inPage(`fetch('data:;base64,${readFileSync(path, 'base64')}').then((file) => file.blob()).then(createImageBitmap).then((picture) => {
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const {data} = pen.getImageData(0, 0, picture.width, picture.height);
    const ink = {red: 0, blue: 0, width: picture.width, height: picture.height};
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = data.subarray(at, at + 3);
      if (red > 180 && green < 80 && blue < 80) ink.red++;
      if (blue > 180 && green < 80 && red < 80) ink.blue++;
    }
    return ink;
  })`);
}

/** Secrets are written in red, and what must stay to be seen in blue. */
export const INKS = `<style>.secret, .plain {font: bold 30px sans-serif} .secret {color: #f00} .plain {color: #00f}</style>
  <p class=plain>Plain words</p>`;
