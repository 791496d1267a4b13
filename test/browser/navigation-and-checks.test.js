import {useIsolatedBrowser} from '../support/isolated';
import {button, go} from '../support/site';

const world = useIsolatedBrowser();
const {open, run, inPage} = world;

describe('navigation', () => {
  test('a link gives the new page, its status and its first view', async () => {
    const url = world.site.publish('<h1>Thanks</h1>');
    await open(`<a href="${url}">Go</a>`);
    const report = await run('click', {target: 'link "Go"'});
    expect(report).toMatchObject({verdict: 'navigated', next: 'proceed', url, status: 200});
    expect(report.view.text).toBe('heading "Thanks" [level 1]');
  });

  test('an error status and a dropped connection are not successes', async () => {
    world.site.route('/drop', (request) => request.socket.destroy());
    const [missing, dropped] = [
      await run('open', {url: `${world.site.origin}/nowhere`}),
      await run('open', {url: `${world.site.origin}/drop`}),
    ];
    expect(missing).toMatchObject({verdict: 'navigated', status: 404, next: 'inspect'});
    expect(dropped).toMatchObject({reason: 'navigation_failed', next: 'inspect'});
  });

  test.each([
    [503, 'inspect'],
    [200, 'proceed'],
  ])('a page that moves on after its write got %d is to %s', async (status, next) => {
    const thanks = world.site.publish(`Thanks<script>fetch('/api?status=401', {method: 'POST'})</script>`);
    await open(button(`fetch('/api?status=${status}', {method: 'POST'}).then(() => location = '${thanks}')`));
    expect(await run('click', go)).toMatchObject({verdict: 'navigated', next});
  });

  test('a page that opens dialogs as it loads is shown once they are answered', async () => {
    const url = world.site.publish(`<script>alert('One'); alert('Two')</script><h1>Inbox</h1>`);
    await open(`<a href="${url}">Go</a>`);

    expect(await run('click', {target: 'link "Go"'})).toMatchObject({url, dialog: {message: 'One'}});
    expect(await run('dialog', {accept: true})).toMatchObject({dialog: {message: 'Two'}});
    expect(await run('dialog', {accept: true})).toMatchObject({
      verdict: 'navigated',
      view: {text: 'heading "Inbox" [level 1]'},
    });
  });

  test('a page that stops its own loading is not waited for', async () => {
    expect((await open('Start<script>stop()</script>End')).subject.complete).toBe(true);
  });

  test('back, forward and reload walk the history, and never send a form again', async () => {
    await open('<form method=post action=/api><button>Go</button></form>');
    await run('click', go);

    expect(await run('reload')).toMatchObject({verdict: 'navigated'});
    expect((await run('back')).verdict).toBe('navigated');
    expect((await run('forward')).verdict).toBe('navigated');
    expect(world.site.writes()).toHaveLength(1);
  });

  test('back waits for a cached page that is slow to wake, though Chrome says that loading has stopped', async () => {
    await open(`<h1>First</h1><script>
      onpageshow = () => { for (const end = Date.now() + 250; Date.now() < end; ); }</script>`);
    await run('open', {url: world.site.publishCrossSite('Second')});

    expect(await run('back')).toMatchObject({verdict: 'navigated', view: {text: expect.stringContaining('First')}});
  });

  test('the first view waits for an app that draws after its data has come', async () => {
    const view = await open(
      `<script>fetch('/api?ms=300').then(() => document.body.innerHTML = '<button>Compose</button>')</script>`,
    );
    expect(view.text).toContain('button "Compose"');
  });
});

describe('refs', () => {
  test('stay with their nodes across snapshots, and die with the document', async () => {
    await open(button('', '<nav><a href=#x>Home</a></nav>'));
    const ref = await world.refOf(go.target);
    await run('snapshot', {target: 'role:navigation'});
    expect((await run('snapshot')).text).toContain(`${ref} button "Go"`);

    await open(button(''));

    expect(await run('click', {target: ref})).toMatchObject({code: 'STALE_REF', sent: false});
    expect(await world.refOf(go.target)).not.toBe(ref);
    expect(await inPage('log')).toEqual([]);
  });

  test('go stale when their row is reused for another record', async () => {
    await open('<ul><li><span id=who>Ann</span> <button onclick="log.push(who.textContent)">Delete</button></ul>');
    const ref = await world.refOf('button "Delete"');
    await inPage(`who.textContent = 'Bob'`);

    const report = await run('click', {target: ref});

    expect(report).toMatchObject({code: 'STALE_REF', sent: false, now: {context: expect.stringContaining('Bob')}});
    expect((await run('click', {target: ref})).code).toBe('STALE_REF');
    expect(await inPage('log')).toEqual([]);
  });
});

describe('expect, wait, verify and batch', () => {
  test('expect tells met from not met from true all along', async () => {
    await open(button(`out.textContent = 'Saved'`));
    const click = (text) => run('click', {...go, expect: {text}, timeout_ms: 1500});

    expect(await click('Saved')).toMatchObject({expect: 'met', next: 'proceed'});
    expect(await click('Saved')).toMatchObject({expect: 'already_true', next: 'confirm'});
    expect(await click('Paid')).toMatchObject({code: 'ASSERTION_FAILED', sent: true, next: 'inspect'});
    expect(await inPage('log')).toHaveLength(3);
  });

  test('verify and wait judge every part of a condition', async () => {
    await open('<input aria-label=Name value=Ann><input type=checkbox aria-label=Terms checked><li>a<li>b<p hidden>No');
    const holds = async (condition) => (await run('verify', condition)).holds ?? false;

    expect(await holds({target: 'textbox "Name"', value: 'Ann', url: '/page/*'})).toBe(true);
    expect(await holds({target: 'textbox "Name"', value: 'Ann', url: '/other'})).toBe(false);
    expect(await holds({target: 'checkbox "Terms"', state: 'unchecked'})).toBe(false);
    expect(await holds({target: 'role:listitem', count: 2})).toBe(true);
    expect(await holds({text: 'No', absent: true})).toBe(true);
    expect(await run('wait', {text: 'No', timeout_ms: 500})).toMatchObject({code: 'TIMEOUT'});
  });

  test('a text inside a word or a number is neither there nor absent', async () => {
    await open('<p>Unsaved order 12</p><a href=/a>home</a><a href=/b>orders</a>');
    const holds = async (condition) => !(await run('verify', condition)).code;

    for (const text of ['saved', 'order 1'])
      expect([await holds({text}), await holds({text, absent: true})]).toEqual([false, false]);
    expect([await holds({text: 'unsav'}), await holds({text: 'orders'})]).toEqual([true, true]);
  });

  test('a batch stops at the first step that does not say proceed', async () => {
    await open(button(`out.textContent = 'Saved'`));
    const report = await run('batch', {steps: Array(3).fill({command: 'click', args: go})});
    expect(report).toMatchObject({next: 'confirm', sent: true, skipped: 1});
    expect(await inPage('log')).toHaveLength(2);
  });
});
