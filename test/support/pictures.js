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
