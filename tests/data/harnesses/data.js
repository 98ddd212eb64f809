window.BENCHMARK_DATA = {
 "lastUpdate": 1,
 "entries": {
  "Go": [
   {
    "commit": {
     "id": "c0ffee1",
     "message": "Change 1\n\nBody",
     "timestamp": "2020-01-01T00:00:00Z"
    },
    "date": 1772366401000,
    "tool": "go",
    "benches": [
     {
      "name": "BenchmarkA",
      "value": 5,
      "unit": "ns/op\t 16 B/op"
     },
     {
      "name": "BenchmarkA - ns/op",
      "value": 5,
      "unit": "ns/op"
     },
     {
      "name": "BenchmarkA - B/op",
      "value": 16,
      "unit": "B/op"
     }
    ]
   }
  ],
  "Java": [
   {
    "commit": {
     "id": "c0ffee2",
     "message": "Change 2\n\nBody",
     "timestamp": "2020-01-01T00:00:00Z"
    },
    "date": 1772366402000,
    "tool": "jmh",
    "benches": [
     {
      "name": "join",
      "value": 7,
      "unit": "ops/ms",
      "range": "\u00b1 1"
     }
    ]
   }
  ],
  "Own": [
   {
    "commit": {
     "id": "c0ffee3",
     "message": "Change 3\n\nBody",
     "timestamp": "2020-01-01T00:00:00Z"
    },
    "date": 1772366403000,
    "tool": "customBiggerIsBetter",
    "benches": [
     {
      "name": "score",
      "value": 9,
      "unit": "points"
     }
    ]
   }
  ]
 }
}
