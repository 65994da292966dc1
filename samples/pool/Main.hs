-- | Four workers index documents. They merge their counts while holding one lock, and so queue for it.
module Main (main) where

import Control.Concurrent
import Control.Exception (bracket_, evaluate, throwIO)
import Control.Monad (forM, (>=>))
import qualified Data.Map.Strict as Map
import Debug.Trace (traceEventIO, traceMarkerIO)
import GHC.Conc (labelThread)

type Counts = Map.Map String Int

main :: IO ()
main = do
  myThreadId >>= (`labelThread` "main")
  queue <- newMVar [1 .. 24]
  index <- newMVar Map.empty

  traceMarkerIO "index"
  results <- forM [1 .. 4 :: Int] $ \number -> do
    result <- newEmptyMVar
    thread <- forkFinally (worker queue index) (putMVar result)
    labelThread thread ("worker " ++ show number)
    pure result
  mapM_ (takeMVar >=> either throwIO pure) results

  traceMarkerIO "report"
  during "report" (readMVar index >>= \counts -> print (Map.size counts, sum counts))

worker :: MVar [Int] -> MVar Counts -> IO ()
worker queue index = modifyMVar queue (pure . pop) >>= mapM_ (\job -> process job >> worker queue index)
  where
    pop [] = ([], Nothing)
    pop (job : jobs) = (jobs, Just job)

    process job = during "document" $ do
      text <- during "fetch" (fetch job)
      counts <- during "count" (evaluate (countWords text))
      modifyMVar_ index $ \known -> during "merge" (evaluate (merge known counts))

-- | Mark an action as a span in the eventlog.
during :: String -> IO a -> IO a
during name = bracket_ (traceEventIO ("START " ++ name)) (traceEventIO ("STOP " ++ name))

-- | Stands for a download: a short wait, then made-up text.
fetch :: Int -> IO String
fetch job = do
  threadDelay 2000
  pure (unwords [show (seed `div` 256 `mod` 20000) | seed <- take 5000 (iterate next job)])
  where
    next seed = (seed * 1103515245 + 12345) `mod` 2147483648

-- | The bottleneck: this builds the whole index again, where Map.unionWith would not.
merge :: Counts -> Counts -> Counts
merge known counts = Map.fromListWith (+) (Map.toList counts ++ Map.toList known)

countWords :: String -> Counts
countWords text = Map.fromListWith (+) [(word, 1) | word <- words text]
