"""The atomic steps, in Lua. Each is safe to repeat, since a command is resent when its connection breaks.

KEYS are always one chat's: table, notebook, events, tickets, set-aside, today, record.
The keys of its absentees are the
table's with a number, so they lie on the same node.
"""

# ARGV: event ID, then optionally the sender, the event's timestamp, and the tickets' lifetime.
# With those, a player in a running game is given a ticket and nothing else is read yet.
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
local is_racer = ARGV[2] and racers and (racers == '*' or string.find(racers, ' ' .. ARGV[2] .. ' ', 1, true))
if is_racer and not applied then
  redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1])
  redis.call('PEXPIRE', KEYS[4], ARGV[4])
  return {'queued'}
end
if rank and rank > 0 then return {'behind', redis.call('ZRANGE', KEYS[4], 0, 0)[1]} end
local erased_at = redis.call('ZSCORE', KEYS[3], ' erased') or 0
local today = redis.pcall('GET', KEYS[6])
if type(today) ~= 'string' then today = '' end
local absentees = {}
for at = 1, tonumber(redis.call('HGET', KEYS[1], 'absentees')) or 0 do
  absentees[at] = redis.call('GET', KEYS[1] .. ':' .. at) or ''
end
local fields = redis.call('HGETALL', KEYS[1])
return {'state', fields, notebook or '', applied and 1 or 0, erased_at, absentees, today}
"""

# ARGV: a JSON header, the notebook (empty to leave it), then fields and values for the table's hash.
# Returns 0 if the chat or the event has been written since, else 1 plus the tickets still waiting.
WRITE = """
local write = cjson.decode(ARGV[1])
if write.revision then
  local current = redis.call('HGET', KEYS[1], 'revision') or ''
  if current == write.revision then return 1 end
  if current ~= write.expected then return 0 end
  -- An erased chat has no revision, just as one that never had any.
  if tonumber(redis.call('ZSCORE', KEYS[3], ' erased') or 0) > tonumber(write.erased_at) then return 0 end
end
if redis.call('ZSCORE', KEYS[3], write.event) then return 0 end

redis.call('ZREMRANGEBYSCORE', KEYS[3], '-inf', write.forget_before)
redis.call('ZADD', KEYS[3], write.now, write.event)
redis.call('PEXPIRE', KEYS[3], write.events_ttl)
redis.call('ZREM', KEYS[4], write.event)
if write.revision then
  for at = 1, tonumber(redis.call('HGET', KEYS[1], 'absentees')) or 0 do
    redis.call('DEL', KEYS[1] .. ':' .. at)
  end
  for at, absentee in ipairs(write.absentees) do
    redis.call('SET', KEYS[1] .. ':' .. at, absentee[1], 'PX', absentee[2])
  end
end
if write.today == '' then
  redis.call('DEL', KEYS[6])
elseif write.today then
  redis.call('SET', KEYS[6], write.today, 'PX', write.today_ttl)
end
if write.erase then
  redis.call('DEL', KEYS[1], KEYS[2], KEYS[5], KEYS[6], KEYS[7])
  redis.call('ZADD', KEYS[3], write.erase, ' erased')
end
if ARGV[2] then
  for _, field in ipairs(write.drop) do redis.call('HDEL', KEYS[1], field) end
  redis.call('HSET', KEYS[1], 'revision', write.revision, unpack(ARGV, 3))
  redis.call('PEXPIRE', KEYS[1], write.table_ttl)
  if ARGV[2] ~= '' then redis.call('SET', KEYS[2], ARGV[2]) end
  redis.call('PEXPIRE', KEYS[2], write.notebook_ttl)
end
return 1 + redis.call('ZCARD', KEYS[4])
"""

# ARGV: an outcome's two fields. A record that was kept only to report an erasure goes with them.
MARK_SHOWN = """
local revision = redis.call('HGET', KEYS[1], 'revision') or ''
if redis.call('HDEL', KEYS[1], ARGV[1], ARGV[2]) > 0 and string.sub(revision, 1, 6) == 'erased' then
  redis.call('DEL', KEYS[1])
end
"""

# ARGV: an outcome's field while it is being sent, and its field once that has failed.
MARK_FAILED = """
local outcome = redis.call('HGET', KEYS[1], ARGV[1])
if outcome then
  redis.call('HSET', KEYS[1], ARGV[2], outcome)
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
