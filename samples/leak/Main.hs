-- | A shop's order service with two space leaks, which a large price list hides at first.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (forM_)
import Data.IORef (modifyIORef', newIORef, readIORef)
import Debug.Trace (traceMarkerIO)

import Shop.Catalogue (loadCatalogue, quote)
import Shop.Ledger (emptyLedger, record, summary)

products, orders :: Int
products = 100000
orders = 60000

main :: IO ()
main = do
  traceMarkerIO "load"
  catalogue <- evaluate (loadCatalogue products)

  traceMarkerIO "serve"
  ledger <- newIORef emptyLedger
  let serve number = quote catalogue (basket number)
  forM_ [1 .. orders] $ \number -> modifyIORef' ledger (record number $! serve number)

  traceMarkerIO "close"
  readIORef ledger >>= putStrLn . summary

  -- The ledger is gone by now, so the heap is back to the catalogue alone.
  traceMarkerIO "browse"
  print (maximum (map serve [orders + 1 .. orders + orders `div` 3]))

basket :: Int -> [Int]
basket number = [(number * 7919 + item * item) `mod` products | item <- [1 .. 20]]
