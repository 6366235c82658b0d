#pragma once

// The whole rules library. Start reading at game.hpp.

#include <hayago/benson.hpp>
#include <hayago/board.hpp>
#include <hayago/game.hpp>
#include <hayago/grid.hpp>
#include <hayago/handicap.hpp>
#include <hayago/move.hpp>
#include <hayago/rules.hpp>
#include <hayago/score.hpp>
#include <hayago/sgf.hpp>
#include <hayago/sgf_tree.hpp>
#include <hayago/terms.hpp>
