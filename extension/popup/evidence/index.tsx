export {ClaimsView} from './claims';
export {LedgerSettings} from './settings';
