// Decoding, scaling and encoding pictures in the worker.

export const decodePicture = async (base64: string) =>
  createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());

/** A canvas with the picture drawn at `scale` times its size. */
export function scaledCanvas(picture: ImageBitmap | OffscreenCanvas, scale: number) {
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = new OffscreenCanvas(width ?? 1, height ?? 1);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return {canvas, pen};
}

export async function base64Of(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((done) => (reader.onload = done));
  return (reader.result as string).replace(/^.*?,/, '');
}
