boresight_test(joint_names)
boresight_test(skeleton)
boresight_test(space)
