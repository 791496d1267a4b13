// What the popup and the worker may ask about stored secrets and the ledger's small pictures.

/** A secret as the popup lists it. Its value never leaves the worker, except into a field of its site. */
export interface StoredSecret {
  origin: string;
  name: string;
}

export interface SecretOrders {
  storedSecrets: (nothing: null) => Promise<StoredSecret[]>;
  /** Replaces one of the same site and name. */
  storeSecret: (secret: StoredSecret & {value: string}) => Promise<null>;
  forgetSecret: (secret: StoredSecret) => Promise<null>;
  /** Undoes the latest `forgetSecret` of that secret. */
  restoreSecret: (secret: StoredSecret) => Promise<null>;
}

export interface PictureSettings {
  on: boolean;
  bytes: number;
  most_bytes: number;
}

export interface PictureOrders {
  /** The picture of the call with this record id, as a data address. */
  picture: (id: string) => Promise<string | null>;
  pictureSettings: (nothing: null) => Promise<PictureSettings>;
  keepPictures: (on: boolean) => Promise<null>;
}

/** The host's part. */
export interface PictureServices {
  /** `content` is a JPEG in base64. */
  savePicture: (picture: {id: string; content: string}) => null;
  pictureOf: (id: string) => string | null;
  arePicturesOn: (nothing: null) => boolean;
  describePictures: (nothing: null) => PictureSettings;
  setPicturesOn: (on: boolean) => null;
}

/** Carries what the user types into secret fields while they have an agent's tab. */
export const USER_TYPING_PORT = 'user-typing';
