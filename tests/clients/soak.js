// node soak.js PATH [GAMES]: one hayago process plays game after game, as it would on a server.
//
// It ponders on two threads, under real clocks, on boards of changing size. A second process is
// its opponent and checks its moves. The run fails on a crash, an error reply, an illegal move, a
// loss on time, or memory that grows or passes --memory by 100 MiB. Memory is read from /proc, so
// this needs Linux.
'use strict'

const assert = require('node:assert/strict')
const {spawn} = require('node:child_process')
const {readFileSync} = require('node:fs')
const {createInterface} = require('node:readline')

const [enginePath, games = 200] = process.argv.slice(2)
assert(enginePath, 'usage: node soak.js PATH_TO_HAYAGO [GAMES]')

const MEMORY_MIB = 32
const MEMORY_ALLOWANCE_MIB = 100
const MOST_GROWTH_MIB = 8

// The lengths of these lists share no factor, so that the games mix them in ever new ways.
const SIZES = [
  '19', '5', '7', '9', '6', '9 5', '7', '13', '5', '9', '4', '7', '2 11', '8', '5', '9', '25 3',
  '7', '6',
]
const RULES = ['chinese', 'japanese', 'aga', 'new_zealand', 'tromp_taylor']
const CLOCKS = [
  {command: 'time_settings 60 0 0', main: 60, gain: 0},
  {command: 'kata-time_settings fischer 5 0.3', main: 5, gain: 0.3},
  {command: 'kgs-time_settings byoyomi 0 1 1', period: 1},
]

class Engine {
  constructor(flags) {
    this.process = spawn(enginePath, flags.split(' '), {stdio: ['pipe', 'pipe', 'inherit']})
    this.lines = createInterface({input: this.process.stdout})[Symbol.asyncIterator]()
  }

  async ask(command) {
    this.process.stdin.write(command + '\n')
    let reply = ''
    for (;;) {
      const {value: line, done} = await this.lines.next()
      assert(!done, `the engine died during '${command}'`)
      if (line === '') break
      reply += line + '\n'
    }
    assert(reply.startsWith('='), `'${command}' gave '${reply.trim()}'`)
    return reply.slice(1).trim()
  }

  /** VmRSS is the memory in use now, and VmHWM the most so far. */
  mebibytes(field) {
    const status = readFileSync(`/proc/${this.process.pid}/status`, 'utf8')
    return status.match(new RegExp(`${field}:\\s*(\\d+)`))[1] / 1024
  }
}

const totals = {moves: 0, longestMove: 0}

/** Has the engine move, on the referee's clock. */
async function timedMove(engine, color, clock) {
  if (clock.main) await engine.ask(`time_left ${color} ${Math.floor(clock.main)} 0`)
  const start = performance.now()
  const vertex = await engine.ask(`genmove ${color}`)
  const seconds = (performance.now() - start) / 1000
  assert(seconds < (clock.main ?? clock.period), `lost on time: ${clock.command}, ${seconds} s`)
  if (clock.main) clock.main += clock.gain - seconds
  totals.moves++
  totals.longestMove = Math.max(totals.longestMove, seconds)
  return vertex
}

async function playGame(engine, opponent, number) {
  const pick = list => list[number % list.length]
  const clock = {...pick(CLOCKS)}
  for (const command of [`boardsize ${pick(SIZES)}`, `kgs-rules ${pick(RULES)}`, 'clear_board']) {
    await Promise.all([engine.ask(command), opponent.ask(command)])
  }
  await engine.ask(clock.command)

  for (let turn = 0, passes = 0; passes < 2; turn++) {
    assert(turn < 2000, 'the game does not end')
    const color = 'bw'[turn % 2]
    const isEngine = color === pick('bw')
    const vertex = await (isEngine ? timedMove(engine, color, clock) : opponent.ask(`genmove ${color}`))
    if (vertex === 'resign') break
    if (isEngine) assert.equal(await opponent.ask(`is_legal ${color} ${vertex}`), '1', vertex)
    await (isEngine ? opponent : engine).ask(`play ${color} ${vertex}`)
    passes = vertex === 'pass' ? passes + 1 : 0
  }
  assert.equal(await engine.ask('list_stones b'), await opponent.ask('list_stones b'))
  await engine.ask('final_status_list dead')
  await engine.ask('kgs-game_over')
}

async function soak(engine, opponent) {
  const memory = []
  for (let number = 0; number < games; number++) {
    await playGame(engine, opponent, number).catch(async error => {
      console.error(`Game ${number + 1} failed:`, await opponent.ask('printsgf'))
      throw error
    })
    memory.push(engine.mebibytes('VmRSS'))
    if (memory.length % 20 === 0) console.log(`${memory.length} games, ${memory.at(-1).toFixed(1)} MiB`)
  }

  const peak = engine.mebibytes('VmHWM')
  const growth = Math.max(...memory) - Math.max(...memory.slice(0, Math.ceil(games / 2)))
  console.log(
    `${games} games, ${totals.moves} moves, the longest ${totals.longestMove.toFixed(2)} s. ` +
      `Peak memory ${peak.toFixed(1)} MiB, of which ${growth.toFixed(1)} came in the second half.`,
  )
  assert(peak < MEMORY_MIB + MEMORY_ALLOWANCE_MIB, 'memory is over its cap')
  assert(growth < MOST_GROWTH_MIB, 'memory keeps growing')
}

const players = [
  new Engine(`--playouts 300 --threads 2 --ponder --memory ${MEMORY_MIB} --quiet`),
  new Engine('--playouts 100 --threads 1 --memory 16 --seed 1 --quiet'),
]
soak(...players).finally(() => players.forEach(player => player.process.kill()))
