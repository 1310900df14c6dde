-- For wrk: asks /standard about 4,096 seeded random legal positions on one board, in turn.
local requests, last = {}, 0

local function rank_text(pieces, files, rank)
  local text, gap = "", 0
  for file = 1, files do
    local letter = pieces[rank * files + file]
    if letter then
      text, gap = text .. (gap > 0 and gap or "") .. letter, 0
    else
      gap = gap + 1
    end
  end
  return text .. (gap > 0 and gap or "")
end

-- Nothing for a draw of squares that might be illegal.
local function random_fen(files, ranks, side)
  local function square()
    local file, rank = math.random(files), math.random(ranks)
    return { file = file, rank = rank, index = rank * files + file }
  end
  local king, rook, enemy = square(), square(), square()
  local touch = math.abs(king.file - enemy.file) <= 1 and math.abs(king.rank - enemy.rank) <= 1
  local aligned = rook.file == enemy.file or rook.rank == enemy.rank
  if touch or aligned or rook.index == king.index then return nil end
  local pieces, rows = { [king.index] = "K", [rook.index] = "R", [enemy.index] = "k" }, {}
  for rank = ranks, 1, -1 do rows[#rows + 1] = rank_text(pieces, files, rank) end
  return table.concat(rows, "/") .. "_" .. side .. "_-_-_0_1"
end

function init(arguments)
  local files, ranks = arguments[1]:match("^(%d+)x(%d+)$")
  math.randomseed(1)
  while #requests < 4096 do
    local fen = random_fen(tonumber(files), tonumber(ranks), #requests % 2 == 0 and "w" or "b")
    if fen then requests[#requests + 1] = wrk.format("GET", "/standard?fen=" .. fen) end
  end
end

function request()
  last = last % #requests + 1
  return requests[last]
end
