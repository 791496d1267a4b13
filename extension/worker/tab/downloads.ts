import type {DownloadSummary} from '../../../shared/action/report';
import {clip} from '../../../shared/text';

/** Chrome's downloads name no tab, so one is known by the address that the tab asked for and by its time. */
export class Download {
  summary: DownloadSummary;
  private readonly since = Date.now() - 2000;
  private id?: number;

  constructor(
    private readonly url: string,
    readonly name: string,
  ) {
    this.summary = {url: clip(url, 200), state: 'in_progress'};
  }

  async refresh(): Promise<DownloadSummary> {
    if (this.summary.state !== 'in_progress') return this.summary;
    const query: chrome.downloads.DownloadQuery = this.id
      ? {id: this.id}
      : {startedAfter: new Date(this.since).toISOString(), orderBy: ['-startTime']};
    const isThis = ({id, url, finalUrl}: chrome.downloads.DownloadItem) =>
      id === this.id || (!claimed.has(id) && [url, finalUrl].some((each) => this.url.startsWith(each)));
    const item = (await chrome.downloads.search(query)).find(isThis);
    if (!item) return this.summary;
    claimed.add((this.id = item.id));
    const isComplete = item.state === 'complete';
    const finished = isComplete ? {path: item.filename, bytes: item.fileSize} : {};
    return (this.summary = {...this.summary, state: item.state, error: item.error, ...finished});
  }
}

const claimed = new Set<number>();
