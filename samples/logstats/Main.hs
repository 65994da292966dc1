-- | Summarise a day of made-up access logs from two web servers.
module Main (main) where

import Control.Concurrent (forkFinally, newEmptyMVar, putMVar, takeMVar)
import Control.DeepSeq (NFData, force)
import Control.Exception (evaluate, throwIO)
import Debug.Trace (traceMarkerIO)

import LogStats.Generate (accessLog)
import LogStats.Parse (parseLog)
import LogStats.Report (report)

servers :: [Int]
servers = [1, 2]

requestsPerServer :: Int
requestsPerServer = 20000

main :: IO ()
main = do
  logs <- phase "generate" (accessLog requestsPerServer) servers
  requests <- phase "parse" parseLog logs
  reports <- phase "report" report requests
  traceMarkerIO "print"
  mapM_ putStrLn reports

-- | Mark the eventlog, then finish one step for every server, each in its own thread.
phase :: NFData b => String -> (a -> b) -> [a] -> IO [b]
phase name step inputs = do
  traceMarkerIO name
  results <- mapM (const newEmptyMVar) inputs
  sequence_
    [ forkFinally (evaluate (force (step input))) (putMVar result)
    | (input, result) <- zip inputs results
    ]
  mapM (\result -> takeMVar result >>= either throwIO pure) results
