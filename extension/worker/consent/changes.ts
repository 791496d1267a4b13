/** Fires `change` when site access, the queue, a block on writes, the running calls or the stop changes. */
export const consentChanges = new EventTarget();

export const announceChange = () => void consentChanges.dispatchEvent(new Event('change'));
