"""The atomic steps, in Lua. Each is safe to repeat, since a command is resent when its connection breaks.

KEYS are always one chat's: table, notebook, events, tickets, set-aside, today, morning.
The keys of absentees are the table's or today's with a number, so they lie on the same node. Today's expire
from the highest number down, so they end at the first that is missing.
"""

# KEYS: the table and the morning alone.
# Returns the fields that say whether the table is listening, and when the morning's card is due.
LISTENING = """
local fields = redis.call('HMGET', KEYS[1], 'revision', 'hears_until', 'unshown_until')
fields[4] = redis.call('GET', KEYS[2])
return fields
"""

# ARGV: event ID, the sender or nothing, the event's timestamp, the tickets' lifetime, then the marks to read.
# A sender who plays in a running game is given a ticket, with the chat's state as it is ahead of their turn.
# Otherwise: the ticket that stands before the event's, or else the chat's state.
READ = """
local answers = {
  redis.pcall('HGET', KEYS[1], 'racers'),
  redis.pcall('GET', KEYS[2]),
  redis.pcall('ZSCORE', KEYS[3], ARGV[1]),
  redis.pcall('ZRANK', KEYS[4], ARGV[1]),
}
for at = 1, 4 do
  if type(answers[at]) == 'table' then return {'corrupt', at} end
end
local racers, notebook, applied, rank = unpack(answers, 1, 4)
local is_racer = racers and (racers == '*' or string.find(racers, ' ' .. ARGV[2] .. ' ', 1, true))
local status = 'state'
if ARGV[2] ~= '' and is_racer and not applied then
  redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1])
  redis.call('PEXPIRE', KEYS[4], ARGV[4])
  status = 'queued'
elseif rank and rank > 0 then
  return {'behind', redis.call('ZRANGE', KEYS[4], 0, 0)[1]}
end
local marks = {}
for at = 5, #ARGV do marks[at - 4] = redis.call('ZSCORE', KEYS[3], ARGV[at]) or 0 end
local today, part = {}, redis.pcall('GET', KEYS[6])
while type(part) == 'string' do
  today[#today + 1] = part
  part = redis.pcall('GET', KEYS[6] .. ':' .. #today)
end
local absentees = {}
for at = 1, tonumber(redis.call('HGET', KEYS[1], 'absentees')) or 0 do
  absentees[at] = redis.call('GET', KEYS[1] .. ':' .. at) or ''
end
local fields = redis.call('HGETALL', KEYS[1])
return {status, fields, notebook or '', applied and 1 or 0, marks, absentees, today}
"""

# ARGV: a JSON header, then with a change the notebook (empty to leave it) and the table's fields and values.
# Returns 0 if the chat, the event or a mark has been written since, or it is not the event's turn.
# Otherwise 1, plus the tickets still waiting. An account that may not publish must not fail the write.
WRITE = """
local write = cjson.decode(ARGV[1])
local function time_of(mark) return tonumber(redis.call('ZSCORE', KEYS[3], mark) or 0) end
local function keep_apart(key, absentees)
  for at, each in ipairs(absentees) do redis.call('SET', key .. ':' .. at, each[1], 'PX', each[2]) end
end
if write.expected then
  local current = redis.call('HGET', KEYS[1], 'revision') or ''
  if current == write.revision then return 1 end
  if current ~= write.expected then return 0 end
  for mark, at in pairs(write.marks_read) do
    if time_of(mark) > tonumber(at) then return 0 end
  end
end
if redis.call('ZSCORE', KEYS[3], write.event) then return 0 end
if write.must_be_first and (redis.call('ZRANK', KEYS[4], write.event) or 0) > 0 then return 0 end

redis.call('ZREMRANGEBYSCORE', KEYS[3], '-inf', write.forget_before)
redis.call('ZADD', KEYS[3], write.now, write.event)
for mark, at in pairs(write.marks) do
  if time_of(mark) < tonumber(at) then redis.call('ZADD', KEYS[3], at, mark) end
end
redis.call('PEXPIRE', KEYS[3], write.events_ttl)
redis.call('ZREM', KEYS[4], write.event)
if write.revision then
  for at = 1, tonumber(redis.call('HGET', KEYS[1], 'absentees')) or 0 do
    redis.call('DEL', KEYS[1] .. ':' .. at)
  end
  keep_apart(KEYS[1], write.absentees)
  for _, part in ipairs(write.delete) do
    local at = 1
    redis.call('DEL', KEYS[part])
    while part == 6 and redis.call('DEL', KEYS[6] .. ':' .. at) == 1 do at = at + 1 end
  end
  if write.today then
    redis.call('SET', KEYS[6], write.today[1], 'PX', write.today[2])
    keep_apart(KEYS[6], write.today[3])
  end
  if write.morning then redis.call('SET', KEYS[7], write.morning[1], 'PX', write.morning[2]) end
  if ARGV[2] ~= '' then redis.call('SET', KEYS[2], ARGV[2]) end
  redis.call('PEXPIRE', KEYS[2], write.notebook_ttl)
end
if ARGV[3] then
  for _, field in ipairs(write.drop) do redis.call('HDEL', KEYS[1], field) end
  for field, value in pairs(write.rewrite) do
    if redis.call('HEXISTS', KEYS[1], field) == 1 then redis.call('HSET', KEYS[1], field, value) end
  end
  redis.call('HSET', KEYS[1], 'revision', write.revision, unpack(ARGV, 3))
  redis.call('PEXPIRE', KEYS[1], write.table_ttl)
end
if write.announce then redis.pcall('PUBLISH', unpack(write.announce)) end
return 1 + redis.call('ZCARD', KEYS[4])
"""

# ARGV: both fields of some unshown news. A passing record, kept only for such news, goes with the last.
MARK_SHOWN = """
if redis.call('HDEL', KEYS[1], ARGV[1], ARGV[2]) == 0 then return end
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  if string.find(field, '^sending:') or string.find(field, '^failed:') then return end
end
redis.call('HDEL', KEYS[1], 'unshown_until')
if string.find(redis.call('HGET', KEYS[1], 'revision') or '', '^passing') then redis.call('DEL', KEYS[1]) end
"""

# ARGV: a line about the bot's latest reply, and how many bytes of such lines to keep.
NOTE_CARDS = """
if redis.call('HEXISTS', KEYS[1], 'revision') == 0 then return end
local lines = (redis.call('HGET', KEYS[1], 'cards') or '') .. ARGV[1]
redis.call('HSET', KEYS[1], 'cards', string.match(string.sub(lines, -ARGV[2]), '\\n.*') or '')
"""

# ARGV: its field while it is being sent, and its field once that has failed.
MARK_FAILED = """
local news = redis.call('HGET', KEYS[1], ARGV[1])
if news then
  redis.call('HSET', KEYS[1], ARGV[2], news)
  redis.call('HDEL', KEYS[1], ARGV[1])
end
"""

# ARGV: which of KEYS is corrupt, the revision at which it was read (or * for any), and how long to keep it.
SET_ASIDE = """
local key = KEYS[tonumber(ARGV[1])]
if redis.call('EXISTS', key) == 0 then return 0 end
if ARGV[2] ~= '*' and (redis.call('HGET', KEYS[1], 'revision') or '') ~= ARGV[2] then return 0 end
local ttl = redis.call('PTTL', key)
redis.call('RENAME', key, KEYS[5])
if ttl < 0 or ttl > tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[5], ARGV[3]) end
return 1
"""
