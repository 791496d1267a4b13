import {Failure} from '../../../shared/failure';
import type {Handler} from '../call';

const missing = () => Promise.reject(new Failure('INTERNAL', 'consent is not built yet'));
export const ask_user: Handler<'ask_user'> = missing;
export const stop: Handler<'stop'> = missing;
