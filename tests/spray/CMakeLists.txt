foreach(subject frame spray spread reticle pattern_files pattern_csv pattern_totals)
  boresight_test(${subject})
endforeach()
