foreach(subject frame spray spread reticle pattern_files pattern_csv)
  boresight_test(${subject})
endforeach()
