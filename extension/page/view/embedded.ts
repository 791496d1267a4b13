// What has no box of its own and is still there for a person: an image map's areas, and what a canvas stands for.

const STANDS_FOR_DRAWING = 'a[href], button, input, select, textarea, table, ul, ol, [role]';

/** "Your browser has no canvas" is not what the canvas shows. Controls, tables and lists are. */
export const hasFallbackContent = (canvas: Element) => !!canvas.querySelector(STANDS_FOR_DRAWING);

export const isInCanvas = (element: Element) => !!element.parentElement?.closest('canvas');

/** The drawn image that an `area` is a part of. */
export function imageOf(area: Element): Element | undefined {
  const map = area.closest('map');
  if (!map) return undefined;
  const images = (map.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>('img[usemap]');
  return images.values().find((image) => image.useMap === `#${map.name || map.id}` && image.checkVisibility());
}

/** An `object` holds a document, or shows its own content in place of what did not load, or is a picture or plug-in. */
export function roleOfObject(object: HTMLObjectElement): string {
  if (object.contentWindow) return 'frame';
  const content = new Range();
  content.selectNodeContents(object);
  return content.getClientRects().length ? '' : 'embed';
}
