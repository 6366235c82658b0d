// node soak.js PATH [GAMES]: one hayago process plays game after game, as it would on a server.
//
// It ponders and analyses on two threads, under real clocks, with changing boards, rules, handicaps
// and levels. A second process is its opponent and checks its moves. The run fails on a crash, an
// error reply, an illegal move, a loss on time, or memory that grows or passes --memory by 100 MiB.
// Memory is read from /proc, so this needs Linux.
'use strict'

const assert = require('node:assert/strict')
const {spawn} = require('node:child_process')
const {readFileSync} = require('node:fs')
const {createInterface} = require('node:readline')
const {setTimeout: sleep} = require('node:timers/promises')

const [enginePath, games = 2000] = process.argv.slice(2)
assert(enginePath, 'usage: node soak.js PATH_TO_HAYAGO [GAMES]')

const MEMORY_MIB = 32
const MEMORY_ALLOWANCE_MIB = 100
const MOST_GROWTH_MIB = 8

const range = (first, last) => Array.from({length: last - first + 1}, (_, i) => first + i)

// The lengths of these lists share no factor, so that the games mix them in ever new ways.
const SMALL_SIZES = [5, 7, '9 5', 6, 9, 4, '2 11', 5, 7, '25 3', 3, 6, 8, 5, 2, 7, '6 5']
const ALL_SIZES = range(3, 25).reverse()
const LARGE_BOARD_EVERY = 43
const RULES = ['chinese', 'japanese', 'korean', 'aga', 'new_zealand', 'tromp_taylor', 'chinese-ogs']
const CLOCKS = [
  {command: 'time_settings 60 0 0', main: 60, gain: 0},
  {command: 'kata-time_settings fischer 5 0.3', main: 5, gain: 0.3},
  {command: 'kgs-time_settings byoyomi 0 1 1', period: 1},
  {command: 'kgs-time_settings canadian 0 1 1', period: 1},
  {command: 'kgs-time_settings none', period: Infinity},
]
const STRENGTHS = [
  ...range(1, 9).flatMap(level => ['level 10', `level ${level}`]),
  ...['25k', '15k', '5k', '1d', '5d'].flatMap(rank => ['level 10', `rank ${rank}`]),
  'level 10',
]
const HANDICAP_EVERY = 13
const ANALYSIS_EVERY = 9

class Engine {
  constructor(flags) {
    this.process = spawn(enginePath, flags.split(' '), {stdio: ['pipe', 'pipe', 'inherit']})
    this.lines = createInterface({input: this.process.stdout})[Symbol.asyncIterator]()
  }

  async ask(command) {
    this.process.stdin.write(command + '\n')
    return this.reply(command)
  }

  /** Lets an analysis run for a moment, and returns its updates. */
  async analyze(command) {
    const updates = this.ask(command)
    await sleep(12)
    this.process.stdin.write('stop\n')
    await updates
    await this.reply('stop')
    return updates
  }

  async reply(command) {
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

const totals = {moves: 0, longestMove: 0, analyses: 0}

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
  const size = pick(number % LARGE_BOARD_EVERY === 0 ? ALL_SIZES : SMALL_SIZES)
  const hasHandicap = number % HANDICAP_EVERY === 0 && size >= 7
  const setUp = [`boardsize ${size}`, `kgs-rules ${pick(RULES)}`, 'clear_board']
  for (const command of [...setUp, ...(hasHandicap ? ['komi 0.5', 'fixed_handicap 3'] : ['komi 7'])]) {
    await Promise.all([engine.ask(command), opponent.ask(command)])
  }
  await engine.ask(clock.command)
  await opponent.ask('time_settings 0 1 1') // Its lag leaves it no time, so it moves at once.
  await engine.ask(pick(STRENGTHS))

  for (let turn = hasHandicap ? 1 : 0, passes = 0; passes < 2; turn++) {
    assert(turn < 2000, 'the game does not end')
    const color = 'bw'[turn % 2]
    const isEngine = color === pick('bw')
    if (!isEngine && number % ANALYSIS_EVERY === 0 && turn % 8 < 2) {
      const command = turn % 16 < 8 ? 'lz-analyze 1' : 'kata-analyze 1 ownership true'
      const updates = await engine.analyze(command)
      assert.doesNotMatch(updates, /\b(nan|inf)\b/)
      if (updates.includes('info move')) totals.analyses++
    }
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
    if (memory.length % 100 === 0) console.log(`${memory.length} games, ${memory.at(-1).toFixed(1)} MiB`)
  }

  const peak = engine.mebibytes('VmHWM')
  const growth = Math.max(...memory) - Math.max(...memory.slice(0, Math.ceil(games / 2)))
  console.log(
    `${games} games, ${totals.moves} moves, the longest ${totals.longestMove.toFixed(2)} s, ` +
      `and ${totals.analyses} analyses. ` +
      `Peak memory ${peak.toFixed(1)} MiB, of which ${growth.toFixed(1)} came in the second half.`,
  )
  assert(peak < MEMORY_MIB + MEMORY_ALLOWANCE_MIB, 'memory is over its cap')
  assert(growth < MOST_GROWTH_MIB, 'memory keeps growing')
}

const players = [
  new Engine(`--playouts 30 --threads 2 --ponder --memory ${MEMORY_MIB} --quiet`),
  new Engine('--network none --lag 0.99 --threads 1 --memory 16 --seed 1 --quiet'),
]
soak(...players).finally(() => players.forEach(player => player.process.kill()))
