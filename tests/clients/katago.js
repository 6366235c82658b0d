// node katago.js HAYAGO KATAGO NETWORK...: holds our answers to `kata-raw-nn` against KataGo's own.
//
// A network called human.bin is given to both as their -human-model too. Random networks weigh every
// input alike, so they show a wrong one that a trained network would shrug off.
'use strict'

const assert = require('node:assert/strict')
const {execFileSync} = require('node:child_process')
const {mkdtempSync, rmSync, writeFileSync} = require('node:fs')
const {tmpdir} = require('node:os')
const {basename, join} = require('node:path')

const [hayago, katago, ...networks] = process.argv.slice(2)
assert(networks.length > 0, 'usage: node katago.js HAYAGO KATAGO NETWORK...')

// The most by which a field may differ. A trained network is asked about fewer positions.
const TOLERANCES = {
  whiteWin: 0.005, whiteLoss: 0.005, noResult: 0.005, whiteLead: 0.1, whiteScoreSelfplay: 0.1,
  whiteScore: 0.1, shorttermWinlossError: 0.005, shorttermScoreError: 0.1, deviation: 0.1,
  policy: 0.002, policyPass: 0.002, whiteOwnership: 0.005,
}
const EVERY_FOR_TRAINED = 7

const rules = (ko, scoring, tax, more = {}) => JSON.stringify({
  ko, scoring, tax, suicide: false, hasButton: false, whiteHandicapBonus: 'N',
  friendlyPassOk: scoring === 'AREA', ...more,
})

// The moves are our weakest rank's, who fills the board with ataris and kos.
const GAMES = [
  {size: '9 9', rules: 'chinese-ogs', komi: 7},
  {size: '9 9', rules: 'japanese', komi: 6.5, handicap: 2},
  {size: '9 9', rules: 'tromp-taylor', komi: -3.5},
  {size: '9 9', rules: 'aga-button', komi: 7, advantage: 1.5},
  {size: '7 7', rules: 'aga', komi: 0.5, handicap: 3},
  {size: '7 7', rules: 'new-zealand', komi: 8},
  {size: '7 7', rules: 'stone-scoring', komi: 7.5},
  {size: '7 7', rules: rules('POSITIONAL', 'AREA', 'SEKI', {suicide: true}), komi: 150},
  {size: '11 6', rules: 'ancient-territory', komi: 5},
  {size: '11 6', rules: rules('SITUATIONAL', 'TERRITORY', 'NONE'), komi: 6, advantage: -2},
  {size: '3 4', rules: 'tromp-taylor', komi: 1.5},
  {size: '3 4', rules: rules('SIMPLE', 'AREA', 'NONE'), komi: 2},
  {size: '19 19', rules: 'chinese-ogs', komi: 7.5, every: 9},
]

// The colours alternate from Black.
const LINES = [
  // A ladder that works, is broken, and runs.
  {size: '19 19', rules: 'japanese', moves: 'D4 E4 E5 Q4 F3 Q10 E3 F4 pass R16 G4 F5 F6 G5 H5 G6'},
  // Sending two and returning one, which superko alone forbids.
  ...['chinese-ogs', 'aga', 'tromp-taylor'].map(name => (
    {size: '7 7', rules: name, moves: 'A2 D1 B2 D2 C2 G7 A1 B1 pass C3 G1 pass'})),
  // A double ko, for the life of a corner.
  {size: '7 7', rules: 'aga',
    moves: 'A2 A3 B2 B3 B1 C3 C2 D3 D2 E3 D1 F3 E2 G3 F1 F2 G7 G1 G6 E1 G5 pass'},
  // The first pass takes the button, and a game goes on after two.
  {size: '7 7', rules: 'aga-button', moves: 'D4 pass pass C3 pass E5 C4'},
  {size: '7 7', rules: 'japanese', moves: 'D4 C3 pass pass E5 C4 D3 C5'},
]

const folder = mkdtempSync(join(tmpdir(), 'hayago-'))
process.on('exit', () => rmSync(folder, {recursive: true}))

function ask(program, flags, commands) {
  const output = execFileSync(program, flags, {
    input: commands.join('\n') + '\n', encoding: 'utf8', maxBuffer: Infinity, stdio: 'pipe'})
  const replies = output.split(/^(?=[=?])/m)
  assert.equal(replies.length, commands.length, `${program} ended early`)
  replies.forEach((reply, i) => assert(reply[0] === '=', `${program}: ${commands[i]}: ${reply}`))
  return replies.map(reply => reply.slice(1).trim())
}

const setUp = game => [
  `rectangular_boardsize ${game.size}`, 'clear_board', `kata-set-rules ${game.rules}`,
  `komi ${game.komi ?? 7.5}`, `kata-set-param playoutDoublingAdvantage ${game.advantage ?? 0}`,
  ...game.handicap ? [`fixed_handicap ${game.handicap}`] : [],
]

const colorOf = (game, ply) => 'BW'[(ply + Number(Boolean(game.handicap))) % 2]

// Up to the second pass running, after which KataGo would count every stone alive.
function playOut(game, seed) {
  const area = game.size.split(' ').reduce((product, side) => product * side, 1)
  const commands = Array.from({length: Math.min(2 * area, 300)}, (_, ply) => `genmove ${colorOf(game, ply)}`)
  const flags = ['--rank=25k', '--no-resign', '--capture-dead', '--threads=1', `--seed=${seed}`]
  const moves = ask(hayago, flags, [...setUp(game), ...commands]).slice(-commands.length)
  return {...game, moves: moves.join(' ').replace(/pass pass.*/, 'pass')}
}

function script(games, every, questions) {
  let count = 0
  return games.flatMap(game => [
    ...setUp(game),
    ...game.moves.split(' ').flatMap((move, ply) => [
      `play ${colorOf(game, ply)} ${move}`,
      ...ply % (game.every ?? 1) === 0 && ++count % every === 0 ? questions(count / every) : [],
    ]),
  ])
}

function fieldsOf(reply) {
  const fields = {}
  let numbers
  for (const word of reply.split(/\s+/)) {
    if (/^[a-z]/.test(word)) numbers = fields[word] = []
    else numbers.push(Number(word))
  }
  const score = 'whiteScore' in fields ? 'whiteScore' : 'whiteScoreSelfplay'
  fields.deviation = [Math.sqrt(Math.max(fields[score + 'Sq'][0] - fields[score][0] ** 2, 0))]
  return fields
}

function compare(network, games) {
  const config = join(folder, 'gtp.cfg')
  const isHuman = basename(network) === 'human.bin'
  writeFileSync(config, `rules = aga
    numSearchThreads = 1
    nnCacheSizePowerOfTwo = 10
    nnMutexPoolSizePowerOfTwo = 8
    logAllGTPCommunication = false
    logSearchInfo = false
    dynamicPlayoutDoublingAdvantageCapPerOppLead = 0
    ${isHuman ? 'humanSLProfile = rank_1d' : ''}`)
  const profiles = ['rank_20k', 'preaz_9d', 'rank_3k_2d', 'proyear_1850', 'proyear_2022']
  const commands = script(games, network.endsWith('.gz') ? EVERY_FOR_TRAINED : 1, count => isHuman
    ? [`kata-set-param humanSLProfile ${profiles[count % 5]}`, `kata-raw-human-nn ${count % 8}`]
    : [`kata-set-param rootPolicyOptimism ${[0.2, 0, 1][count % 3]}`, `kata-raw-nn ${count % 8}`])
  const flags = ['gtp', '-config', config, '-model', network, ...isHuman ? ['-human-model', network] : []]
  const [ours, theirs] = [hayago, katago].map(program => ask(program, flags, commands))

  const worst = {}
  let positions = 0
  let squares = 0
  commands.forEach((command, i) => {
    if (!command.startsWith('kata-raw')) return
    ++positions
    const [our, their] = [ours[i], theirs[i]].map(fieldsOf)
    squares += (our.whiteLead?.[0] - their.whiteLead?.[0]) ** 2
    const place = () => commands.slice(commands.lastIndexOf('clear_board', i) - 1, i + 1)
      .filter((line, j, all) => !line.startsWith('kata-raw') || j === all.length - 1).join('; ')
    for (const [field, most] of Object.entries(TOLERANCES)) {
      assert.equal(our[field]?.length, their[field]?.length, field)
      their[field]?.forEach((expected, j) => {
        const error = Object.is(our[field][j], expected) ? 0 : Math.abs(our[field][j] - expected)
        worst[field] = Math.max(worst[field] ?? 0, error)
        if (!(error <= most)) assert.fail(`${network}: ${field} ${j} is ${our[field][j]}, not ${expected}, after ${place()}`)
      })
    }
  })
  assert(positions > 50)
  const shown = ['whiteLead', 'whiteWin', 'policy', 'whiteOwnership'].filter(field => field in worst)
  console.log(`${basename(network)}: ${positions} positions, off by at most`,
    shown.map(field => `${worst[field].toFixed(4)} in ${field}`).join(', '),
    isHuman ? '' : `(lead's RMS error ${Math.sqrt(squares / positions).toFixed(4)})`)
}

const games = [...GAMES.map(playOut), ...LINES].sort((left, right) => left.size.localeCompare(right.size))
for (const network of networks) compare(network, games)
