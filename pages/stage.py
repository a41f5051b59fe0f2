from gcn_lab.shell.article import figure, option

figure(option())
figure("way-in")
