target_sources(boresight PRIVATE
  big.c easing.c hash.c lexer.c members.c number.c read_file.c reader.c reference.c rewrite.c row.c schema.c set.c
  source.c syntax.c table.c unknown_key.c write.c)
