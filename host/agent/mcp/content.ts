import {readFile} from 'node:fs/promises';
import type {CallToolResult, ContentBlock} from '@modelcontextprotocol/server';
import type {Envelope} from '../../../shared/request/envelope';
import {messageOf} from '../../../shared/request/failure';
import {render} from '../../../shared/request/render';
import {bodyOf} from '../../../shared/request/reply';
import type {Result} from '../../../shared/commands/results';

/** Models refuse a larger picture, and with it every later turn of the conversation. */
const MOST = {pixels: 8000, bytes: 3_750_000};

const said = (text: string): ContentBlock => ({type: 'text', text});

function screenshotsIn(reply: Envelope): Result<'screenshot'>[] {
  if (reply.command === 'batch') return ((bodyOf(reply).steps ?? []) as Envelope[]).flatMap(screenshotsIn);
  return reply.ok && reply.command === 'screenshot' ? [reply.data as unknown as Result<'screenshot'>] : [];
}

async function pictureOf({path, bytes, width, height}: Result<'screenshot'>): Promise<ContentBlock> {
  if (bytes > MOST.bytes || Math.max(width, height) > MOST.pixels)
    return said('The picture is too large to attach. It is at path; for a smaller one, give a target.');
  return readFile(path, 'base64').then(
    (data) => ({type: 'image', mimeType: path.endsWith('.jpg') ? 'image/jpeg' : 'image/png', data}),
    (error: unknown) => said(`The picture could not be attached: ${messageOf(error)}`),
  );
}

/** Text only, with no structured twin: some clients show the model just one of the two. */
export async function toolResult(reply: Envelope): Promise<CallToolResult> {
  const content = [said(render(reply)), ...(await Promise.all(screenshotsIn(reply).map(pictureOf)))];
  return reply.ok ? {content} : {content, isError: true};
}
