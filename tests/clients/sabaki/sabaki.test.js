// node sabaki.test.js PATH: drives hayago through @sabaki/gtp, the library that Sabaki uses.
'use strict'

const assert = require('node:assert/strict')
const {test} = require('node:test')
const {Command, ControllerStateTracker} = require('@sabaki/gtp')

const enginePath = process.argv[2]
assert(enginePath, 'usage: node sabaki.test.js PATH_TO_HAYAGO')

const VERTEX = /^([A-HJ-Z]\d+|pass)$/
const play = (color, vertex) => ({name: 'play', args: [color, vertex]})

/** Runs `body` with an engine that has been greeted as Sabaki greets it. */
function engineTest(name, body) {
  test(name, {timeout: 120_000}, async t => {
    const flags = ['--playouts', '300', '--threads', '2', '--memory', '64', '--no-resign']
    const tracker = ControllerStateTracker.fromController(enginePath, flags)
    const {controller} = tracker
    t.after(() => controller.kill())

    async function ask(text, onLine = () => {}) {
      const reply = await controller.sendCommand(Command.fromString(text), ({line}) => onLine(line))
      assert(!reply.error, `${text}: ${reply.content}`)
      return reply.content
    }

    const greeting = ['name', 'version', 'protocol_version', 'list_commands']
    const [engineName, , protocol, commands] = await Promise.all(greeting.map(text => ask(text)))
    assert.deepEqual([engineName, protocol], ['hayago', '2'])
    await body({ask, tracker, commands: commands.split('\n')})

    const stopped = new Promise(resolve => controller.once('stopped', resolve))
    await controller.stop()
    assert.equal((await stopped).signal, 0, 'the exit status after quit')
  })
}

/** Splits an update into moves. Every key has one value, except `pv`, which has the rest. */
function readUpdate(line) {
  return line.split(/\s*info\s+/).slice(1).map(text => {
    const [pairs, variation] = text.split(' pv ')
    const words = pairs.split(' ')
    assert.equal(words.length % 2, 0, text)
    const move = {pv: variation.split(' ')}
    for (let i = 0; i < words.length; i += 2) move[words[i]] = words[i + 1]
    return move
  })
}

function checkUpdate(line) {
  const moves = readUpdate(line)
  assert(moves.length > 0, line)
  for (const {move, visits, winrate, scoreLead, pv} of moves) {
    assert.equal(pv[0], move)
    for (const vertex of pv) assert.match(vertex, VERTEX)
    assert(+visits > 0 && +winrate >= 0 && +winrate <= 1 && Number.isFinite(+scoreLead), line)
  }
  return moves
}

engineTest('Sabaki picks the commands that give it a score', async ({commands}) => {
  const firstListed = names => names.find(name => commands.includes(name))
  assert.equal(firstListed(['analyze', 'kata-analyze', 'lz-analyze']), 'kata-analyze')
  assert.equal(firstListed(['genmove_analyze', 'kata-genmove_analyze']), 'kata-genmove_analyze')
})

engineTest('a game is played to two passes and counted', async ({ask, tracker}) => {
  await tracker.sync({komi: 6.5, boardsize: [7, 7], history: []})
  const history = tracker.state.history
  const isOver = () => history.slice(-2).filter(({args}) => args[1] === 'PASS').length === 2
  for (let turn = 0; !isOver(); turn++) {
    assert(turn < 300, 'the game should have ended')
    await ask(`kata-genmove_analyze ${'BW'[turn % 2]} 50`, line => {
      if (line.startsWith('info ')) checkUpdate(line)
    })
    await new Promise(setImmediate)
    assert.equal(history.length, turn + 1, 'the library should have seen a move')
  }
  assert.match(await ask('final_score'), /^[BW]\+\d+\.5$/)

  // Going back a little uses undo, and going forward again replays.
  const finalStones = await ask('list_stones b')
  const wholeGame = [...history]
  await tracker.sync({history: wholeGame.slice(0, -6)})
  await tracker.sync({history: wholeGame})
  assert.equal(await ask('list_stones b'), finalStones)
})

engineTest('analysis streams until Sabaki interrupts it', async ({ask, tracker}) => {
  const history = [{name: 'set_free_handicap', args: ['C3', 'G11']}, play('W', 'G4')]
  await tracker.sync({komi: 0, boardsize: [9, 13], history})

  const updates = []
  let interruption
  await ask('kata-analyze B 5', line => {
    if (line.startsWith('info ')) updates.push(line)
    if (updates.length === 4) interruption ??= ask('protocol_version')
  })
  assert.equal(await interruption, '2')

  const visits = updates.map(line => checkUpdate(line).reduce((sum, move) => sum + +move.visits, 0))
  assert(visits.at(-1) > visits[0], `visits should grow: ${visits}`)
  assert.equal(await ask('list_stones w'), 'G4')
})
