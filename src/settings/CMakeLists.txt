target_sources(boresight PRIVATE
  big.c easing.c hash.c lexer.c members.c number.c read_file.c reader.c reference.c row.c schema.c set.c source.c syntax.c
  table.c write.c)
