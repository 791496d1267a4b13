/** Fires `change` when site access, the queue, a block on writes or the stop changes. */
export const consentChanges = new EventTarget();

export const announceChange = () => void consentChanges.dispatchEvent(new Event('change'));
